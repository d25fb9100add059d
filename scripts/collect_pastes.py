"""Provoke real Spark and PostgreSQL errors, and keep them as a person would paste them.

Run it as root under `unshare -n`, with loopback up. The programs supply the expected codes.
"""

import argparse
import asyncio
import json
import linecache
import os
import re
import subprocess
import sys
import tempfile
import tomllib
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

MISTAKES = tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text(encoding="utf-8"))
SCHEMA = """CREATE TABLE users (id int PRIMARY KEY, name varchar(8) NOT NULL,
age int CHECK (age > 0)); CREATE TABLE orders (user_id int REFERENCES users); CREATE ROLE reader;
INSERT INTO users VALUES (1, 'ann', 3); INSERT INTO orders VALUES (1); CREATE EXTENSION dblink"""
DSN = "postgresql://app:example@127.0.0.1:5432/postgres"


def provoke(source, scope):
    """Run source as an application's file, and return what it raises."""
    linecache.cache["/app/main.py"] = (len(source), None, source.splitlines(True), "/app/main.py")
    try:
        exec(compile(source, "/app/main.py", "exec"), scope)
    except Exception as error:
        return error.with_traceback(error.__traceback__.tb_next)
    return None


def emit(program, mistake, error, codes):
    forms = {
        "traceback": "".join(traceback.format_exception(error)),
        "last line": "".join(traceback.format_exception_only(error)),
        "message": str(error),
    }
    print(json.dumps({"program": program, "mistake": mistake, "codes": codes, "forms": forms}))


def condition(error):
    for method in ("getCondition", "getErrorClass"):
        with suppress(Exception):
            if code := getattr(error, method)():
                return code
    # PySpark 3.5 prints a parser's code, and does not hand it over.
    return next(iter(re.findall(r"^\s*\[([A-Z_.]+)\]", str(error))), None)


def spark_worker(half, step):
    sql = import_module("pyspark.sql")
    builder = sql.SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    builder.config("spark.sql.ansi.enabled", "true").config("spark.sql.shuffle.partitions", "1")
    spark = builder.getOrCreate()
    df = spark.sql("SELECT * FROM VALUES (1, 'ann'), (2, 'bo') AS users(id, name)")
    df.createTempView("users")
    Path("empty").mkdir()
    Path("people.csv").write_text("1,forty\n2,fifty\n")
    scope = {"spark": spark, "df": df, "F": import_module("pyspark.sql.functions")}
    mistakes = {name: f'spark.sql("{text}").show()' for name, text in MISTAKES[half]["spark_sql"].items()}
    for name, source in list((mistakes | MISTAKES[half]["spark_python"]).items())[:: int(step)]:
        if name == "failing udf" and spark.version < "3.4" and sys.version_info >= (3, 11):
            continue  # It would fail on the Python version, not on the mistake.
        if error := provoke(source, scope):
            codes = [condition(error)]
            cause = getattr(error, "_origin", None) or getattr(error, "java_exception", None)
            while cause is not None:
                codes.append(condition(cause))
                cause = cause.getCause()
            codes = [code for code in codes if code]
            emit(f"pyspark {spark.version}", name, error, codes[:1] + codes[-1:])


def driver_worker(half, name):
    driver = import_module(name)
    wait = asyncio.new_event_loop().run_until_complete
    scope = {"connect": driver.connect, "wait": wait}
    call = "wait({})" if name == "asyncpg" else "{}"
    options = "" if name == "asyncpg" else ", autocommit=True"
    mistakes = {}
    for index, (mistake, text) in enumerate(MISTAKES[half]["postgresql_sql"].items()):
        if index % 3 != (name == "asyncpg"):
            mistakes[mistake] = [
                {"@": "", "?": "with suppress(Exception): "}.get(part[0], "")
                + call.format(f"{'other' if part[0] == '@' else 'conn'}.execute({part.lstrip('@?')!r})")
                for part in text.split("; ")
            ]
    for mistake, text in MISTAKES[half]["driver_python"].items():
        mistakes[mistake] = [call.format(part) for part in text.split("; ")]
    scope["suppress"] = suppress
    for mistake, lines in mistakes.items():
        for session in ("conn", "other"):
            scope[session] = eval(call.format(f"connect({DSN!r}{options})"), scope)
        if error := provoke("\n".join(lines), scope):
            emit(f"{name} {driver.__version__}", mistake, error, [getattr(error, "sqlstate", None)])
        for session in ("conn", "other"):
            eval(call.format(f"{session}.close()"), scope)


def work(python, *arguments):
    settings = {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": python}
    settings["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1"
    with tempfile.TemporaryDirectory(prefix="pastes") as folder:
        command = [python, __file__, "worker", *arguments]
        output = subprocess.check_output(command, cwd=folder, env=os.environ | settings, text=True)
    return [json.loads(line) for line in output.splitlines() if line.startswith('{"program"')]


def psql_rows(half, psql):
    version = subprocess.check_output([psql, "-V"], text=True).split()[2]
    for index, (mistake, text) in enumerate(list(MISTAKES[half]["postgresql_sql"].items())[:32:4]):
        outputs = [
            subprocess.run([psql, DSN, "-v", f"VERBOSITY={level}", "-c", text], capture_output=True, text=True).stderr
            for level in ("default", "verbose")
        ]
        codes = re.findall(r"ERROR:  (\w{5}):", outputs[1])
        forms = {"message": outputs[index % 2]}
        yield {"program": f"psql {version}", "mistake": mistake, "codes": codes, "forms": forms}


def postgresql_rows(half, python, binaries):
    with tempfile.TemporaryDirectory(prefix="pastes") as folder:
        Path(folder).chmod(0o777)
        Path(folder, "password").write_text("example")

        def run(program, *arguments):
            subprocess.run([binaries / program, *arguments], user="nobody", cwd=folder, check=True)

        run("initdb", "-N", "-Ddb", "-Uapp", "-Ascram-sha-256", "--pwfile=password", "-EUTF8")
        run("pg_ctl", "-Ddb", "-llog", "-o", f"-k {folder}", "start")
        try:
            run("psql", DSN, "-c", SCHEMA)
            rows = work(python, "driver", half, "psycopg") + work(python, "driver", half, "asyncpg")
            return rows + list(psql_rows(half, binaries / "psql"))
        finally:
            run("pg_ctl", "-Ddb", "stop")


def pasted(text):
    """Neutralise paths, and cut JVM stacks until the text is under 4 kB."""
    text = re.sub(r"/[\w/.-]*/lib/python3", "/app/lib/python3", text)
    text = re.sub(r"/tmp/[\w-]+", "/data", text.replace(__file__, "/app/run.py"))
    for frames in (12, 6, 3, 1, 0):
        short = re.sub(rf"((?:\n\tat .*){{{frames}}})(?:\n\tat .*)+", r"\1\n\t...", text)
        if len(short.encode()) < 4000:
            break
    return short.encode()[-3999:].decode(errors="ignore").strip()


def records(half, catalog, path, rows):
    entries = re.findall(r"^[ -]+code: ['\"]?([\w.]+)", path.read_text(), re.MULTILINE)
    first = {}
    for row in rows:
        first.setdefault(row["mistake"], row["codes"])
    # psycopg gives no SQLSTATE for a rejected login; asyncpg does, for the same mistake.
    states = {row["mistake"]: row["codes"] for row in rows if any(row["codes"])}
    programs = list(dict.fromkeys(row["program"] for row in rows))
    for index, row in enumerate(rows):
        position = sorted(first).index(row["mistake"])
        turn = position + programs.index(row["program"])
        codes, form = row["codes"], ("traceback", "last line")[turn // 2 % 2]
        if catalog == "spark":
            codes, form = first[row["mistake"]] + codes, list(row["forms"])[turn % 3]
        elif index % 12 == 11 or form not in row["forms"]:
            form = "message"
        if row["mistake"] in ("bad password", "bad database"):
            codes = states[row["mistake"]]
        yield {
            "catalog": catalog,
            "program": row["program"],
            "mistake": row["mistake"],
            "form": form,
            "half": half,
            "expected": sorted(set(codes) & set(entries)),
            "text": pasted(row["forms"][form]),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=list(MISTAKES), help="the half of the output to replace")
    for name in ("spark_catalog", "postgresql_catalog", "postgresql_bin", "output"):
        parser.add_argument(name, type=Path)
    for name in ("driver_python", "spark_python", "spark33_python", "spark35_python"):
        parser.add_argument(name)
    args = parser.parse_args()
    versions = ((args.spark_python, "1"), (args.spark33_python, "1"), (args.spark35_python, "3"))
    spark = [row for python, step in versions for row in work(python, "spark", args.half, step)]
    postgresql = postgresql_rows(args.half, args.driver_python, args.postgresql_bin)
    stored = map(json.loads, args.output.read_text().splitlines())
    pastes = [
        *(paste for paste in stored if paste["half"] != args.half),
        *records(args.half, "spark", args.spark_catalog, spark),
        *records(args.half, "postgresql", args.postgresql_catalog, postgresql),
    ]
    args.output.write_text("".join(json.dumps(paste) + "\n" for paste in pastes))


if __name__ == "__main__":
    if sys.argv[1:2] == ["worker"]:
        {"spark": spark_worker, "driver": driver_worker}[sys.argv[2]](*sys.argv[3:])
    else:
        main()
