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
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path

SPARK_SQL = """\
missing table: SELECT * FROM sales_2024
missing column: SELECT nme FROM users
missing function: SELECT getdate()
missing schema: USE analytics
syntax: SELEC * FROM users
unclosed bracket: SELECT count(id FROM users
bad cast: SELECT cast(name AS int) FROM users
cast overflow: SELECT cast(12345678901 AS int)
overflow: SELECT 2147483647 + id FROM users
divide by zero: SELECT id / 0 FROM users
no group by: SELECT name, count(*) FROM users
not aggregated: SELECT name, id FROM users GROUP BY id
group position: SELECT id FROM users GROUP BY 3
order position: SELECT id FROM users ORDER BY 4
union width: SELECT id FROM users UNION SELECT id, name FROM users
union types: SELECT id FROM users UNION SELECT array(1)
ambiguous: SELECT id FROM users a JOIN users b ON a.id = b.id
array index: SELECT array(1, 2)[5]
argument count: SELECT upper(name, id) FROM users
operand types: SELECT array(1) + id FROM users
missing field: SELECT named_struct('city', 1).zip
bad timestamp: SELECT to_timestamp('31/12/2024', 'yyyy-MM-dd')
decimal range: SELECT cast(12345.67 AS decimal(4, 2))
scalar subquery: SELECT (SELECT id FROM users)
no over: SELECT row_number() FROM users
nested aggregate: SELECT max(count(id)) FROM users
unknown type: SELECT cast(id AS text) FROM users
view exists: CREATE TEMP VIEW users AS SELECT 1
duplicate key: SELECT map('a', 1, 'a', 2)
negative limit: SELECT * FROM users LIMIT -1
unknown alias: SELECT u.id FROM users
aggregate in where: SELECT id FROM users WHERE count(*) > 1
drop missing: DROP TABLE staging
using column: SELECT * FROM users a JOIN users b USING (email)"""
SPARK_PYTHON = """\
missing path: spark.read.parquet("events/2024")
select typo: df.select("user_id").show()
union by name: df.unionByName(df.withColumnRenamed("name", "title"))
empty folder: spark.read.parquet("empty")
path exists: df.write.csv("empty")
bad mode: df.write.mode("upsert").csv("out")
unknown format: spark.read.format("delta").load("empty")
corrupt file: spark.read.parquet("people.csv").show()
malformed csv: spark.read.csv("people.csv", "id int, age int", mode="FAILFAST").collect()
array to csv: df.select(F.array("id")).write.csv("arrays")
duplicate column: df.select("id", "id").write.parquet("twice")
filter type: df.filter("array(id)").show()
static setting: spark.conf.set("spark.sql.warehouse.dir", "tables")
failing udf: df.select(F.udf(lambda name: name.uper())("name")).collect()
column called: df.name.upper()
column as bool: df.filter(df.id > 1 and df.id < 5)
not a column: df.withColumn("one", 1)
no attribute: df.email
empty data: spark.createDataFrame([])
py4j method: F.col(["id", "name"])
row field: df.first()["email"]
show argument: df.show("all")
missing import: df.select(col("id"))"""
SQL = """\
unique: INSERT INTO users VALUES (1, 'bo', 3)
not null: INSERT INTO users VALUES (7, NULL, 3)
check: INSERT INTO users VALUES (8, 'cy', -1)
foreign key: INSERT INTO orders VALUES (99)
still referenced: DELETE FROM users
too long: INSERT INTO users VALUES (9, 'a very long name', 3)
syntax: SELEC * FROM users
missing table: SELECT * FROM customers
missing column: SELECT nme FROM users
missing function: SELECT getdate()
missing operator: SELECT * FROM users WHERE name = 1
missing type: CREATE TABLE events (at datetime)
missing schema: CREATE TABLE sales.events (id int)
table exists: CREATE TABLE users (id int)
column exists: ALTER TABLE users ADD name text
ambiguous: SELECT id FROM users a, users b
group by: SELECT name, count(*) FROM users
bad integer: SELECT 'abc'::int
bad date: SELECT 'soon'::date
date range: SELECT '2024-13-45'::date
overflow: SELECT 2147483647 + 1
divide by zero: SELECT 1 / 0
cannot cast: SELECT now()::int
column type: UPDATE users SET age = now()
subquery rows: SELECT (SELECT generate_series(1, 2))
dependents: DROP TABLE users
permission: SET ROLE reader; SELECT * FROM users
statement timeout: SET statement_timeout = 20; SELECT pg_sleep(5)
read only: BEGIN READ ONLY; DELETE FROM orders
vacuum in transaction: BEGIN; VACUUM
on conflict: INSERT INTO orders VALUES (1) ON CONFLICT (user_id) DO NOTHING
bad setting: SET work_mem = 'lots'
missing role: SET ROLE analyst
unknown setting: SHOW timezones
deadlock: BEGIN; LOCK users; SELECT \
dblink_connect('b', 'host=127.0.0.1 dbname=postgres user=app password=example'); \
SELECT dblink_send_query('b', 'SET deadlock_timeout = 60000;LOCK orders;LOCK users'); \
SELECT pg_sleep(0.5); LOCK orders
lock timeout: @BEGIN; @LOCK users; SET lock_timeout = 20; SELECT * FROM users
serialization: BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1; @UPDATE users SET age = 4; \
UPDATE users SET age = 5
aborted: BEGIN; ?SELECT 1 / 0; SELECT 1"""  # @ runs in a second session; ? ignores a failure.
SCHEMA = """CREATE TABLE users (id int PRIMARY KEY, name varchar(8) NOT NULL,
age int CHECK (age > 0)); CREATE TABLE orders (user_id int REFERENCES users); CREATE ROLE reader;
INSERT INTO users VALUES (1, 'ann', 3); INSERT INTO orders VALUES (1); CREATE EXTENSION dblink"""
DSN = "postgresql://app:example@127.0.0.1:5432/postgres"
DRIVER_PYTHON = f"""\
bad password: connect("{DSN.replace("example", "wrong")}")
bad database: connect("{DSN}_dev")
refused: connect("{DSN.replace("5432", "5439")}")
bad dsn: connect("localhost/shop")
parameter count: conn.execute("SELECT %s, %s", [1])
closed: conn.close(); conn.execute("SELECT 1")"""


def table(text):
    return dict(line.split(": ", 1) for line in text.splitlines())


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
            return getattr(error, method)()
    return None


def spark_worker(step):
    sql = import_module("pyspark.sql")
    builder = sql.SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    builder.config("spark.sql.ansi.enabled", "true").config("spark.sql.shuffle.partitions", "1")
    spark = builder.getOrCreate()
    df = spark.sql("SELECT * FROM VALUES (1, 'ann'), (2, 'bo') AS users(id, name)")
    df.createTempView("users")
    Path("empty").mkdir()
    Path("people.csv").write_text("1,forty\n2,fifty\n")
    scope = {"spark": spark, "df": df, "F": import_module("pyspark.sql.functions")}
    mistakes = {name: f'spark.sql("{text}").show()' for name, text in table(SPARK_SQL).items()}
    for name, source in list((mistakes | table(SPARK_PYTHON)).items())[:: int(step)]:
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


def driver_worker(name):
    driver = import_module(name)
    wait = asyncio.new_event_loop().run_until_complete
    scope = {"connect": driver.connect, "wait": wait}
    call = "wait({})" if name == "asyncpg" else "{}"
    options = "" if name == "asyncpg" else ", autocommit=True"
    mistakes = {}
    for index, (mistake, text) in enumerate(table(SQL).items()):
        if index % 3 != (name == "asyncpg"):
            mistakes[mistake] = [
                {"@": "", "?": "with suppress(Exception): "}.get(part[0], "")
                + call.format(f'{"other" if part[0] == "@" else "conn"}.execute("{part.lstrip("@?")}")')
                for part in text.split("; ")
            ]
    for mistake, text in table(DRIVER_PYTHON).items():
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


def psql_rows(psql):
    version = subprocess.check_output([psql, "-V"], text=True).split()[2]
    for index, (mistake, text) in enumerate(list(table(SQL).items())[:32:4]):
        outputs = [
            subprocess.run([psql, DSN, "-v", f"VERBOSITY={level}", "-c", text], capture_output=True, text=True).stderr
            for level in ("default", "verbose")
        ]
        codes = re.findall(r"ERROR:  (\w{5}):", outputs[1])
        forms = {"message": outputs[index % 2]}
        yield {"program": f"psql {version}", "mistake": mistake, "codes": codes, "forms": forms}


def postgresql_rows(python, binaries):
    with tempfile.TemporaryDirectory(prefix="pastes") as folder:
        Path(folder).chmod(0o777)
        Path(folder, "password").write_text("example")

        def run(program, *arguments):
            subprocess.run([binaries / program, *arguments], user="nobody", cwd=folder, check=True)

        run("initdb", "-N", "-Ddb", "-Uapp", "-Ascram-sha-256", "--pwfile=password", "-EUTF8")
        run("pg_ctl", "-Ddb", "-llog", "-o", f"-k {folder}", "start")
        try:
            run("psql", DSN, "-c", SCHEMA)
            rows = work(python, "driver", "psycopg") + work(python, "driver", "asyncpg")
            return rows + list(psql_rows(binaries / "psql"))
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


def records(catalog, path, rows):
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
            "half": ("tune", "test")[position % 2],
            "expected": sorted(set(codes) & set(entries)),
            "text": pasted(row["forms"][form]),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("spark_catalog", "postgresql_catalog", "postgresql_bin", "output"):
        parser.add_argument(name, type=Path)
    for name in ("driver_python", "spark_python", "spark33_python", "spark35_python"):
        parser.add_argument(name)
    args = parser.parse_args()
    versions = ((args.spark_python, "1"), (args.spark33_python, "1"), (args.spark35_python, "3"))
    with ThreadPoolExecutor(3) as pool:
        jobs = [pool.submit(work, python, "spark", step) for python, step in versions]
        rows = postgresql_rows(args.driver_python, args.postgresql_bin)
    pastes = [
        *records("spark", args.spark_catalog, [row for job in jobs for row in job.result()]),
        *records("postgresql", args.postgresql_catalog, rows),
    ]
    args.output.write_text("".join(json.dumps(paste) + "\n" for paste in pastes))


if __name__ == "__main__":
    if sys.argv[1:2] == ["worker"]:
        {"spark": spark_worker, "driver": driver_worker}[sys.argv[2]](sys.argv[3])
    else:
        main()
