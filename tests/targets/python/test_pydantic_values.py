"""A pydantic model goes out as pydantic would send it."""

import dataclasses
import json

import pydantic
import pydantic.v1
import pytest
from support import with_helpers

pytestmark = [pytest.mark.usefixtures("form"), with_helpers]


class Courier(pydantic.BaseModel):
    name: str = "Express"
    pin: str = pydantic.Field("hunter2", exclude=True)


class Employed(Courier):
    salary: str = "hunter2"


class Parcel(pydantic.BaseModel):
    courier: Courier = Employed()
    card: str = "hunter2"

    @pydantic.field_serializer("card")
    def hide(self, card):
        return "****"


@pydantic.dataclasses.dataclass
class Locker:
    number: int = 7
    pin: str = pydantic.Field("hunter2", exclude=True)


class Older(pydantic.v1.BaseModel):
    pin: str = pydantic.v1.Field("hunter2", exclude=True)


class Attempt(pydantic.BaseModel):
    outcome: object = OSError("hunter2")


@dataclasses.dataclass
class Route:
    courier: Courier


@pytest.mark.parametrize(
    ("value", "sent"),
    [
        (Courier(), {"name": "Express"}),
        ({"couriers": [Courier()]}, {"couriers": [{"name": "Express"}]}),
        (Parcel(), {"courier": {"name": "Express"}, "card": "****"}),
        (Locker(), {"number": 7}),
        (Route(Courier()), "Route(courier={'name': 'Express'})"),
        (Older(), "Older"),
        (Attempt(), "Attempt"),
    ],
)
def test_what_a_model_leaves_out_is_in_no_field_and_no_text(project, value, sent):
    errors = project.define("""
        errors:
          Busy: {summary: s, message: "{value} is busy", hint: "Wait for {value!r}", fields: {value: object}}
    """).imported()
    assert errors.Busy(value=value).to_dict()["fields"]["value"] == sent
    for error in (errors.Busy(value=value), errors.Busy(f"No {value}", value=value), errors.Busy(value, value=1)):
        assert "hunter2" not in json.dumps(error.to_problem())
