"""The base class for the sets of options that a front end passes to the functions in `app/`."""

from collections.abc import Callable
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from stage_server.errors import InputError, plain_fault


class Options(BaseModel):
    """Typed options that check themselves. A bad value raises InputError, with the option's name as its field."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="wrap")
    @classmethod
    def _raising_input_error(cls, given: Any, validate: Callable[[Any], Self]) -> Self:
        try:
            return validate(given)
        except ValidationError as error:
            fault = error.errors()[0]
            field = str(fault["loc"][0]) if fault["loc"] else None
            words = plain_fault(fault).replace("Input should", "it should")
            raise InputError(f"{words}, and {fault['input']!r:.60} is not.", field=field) from None
