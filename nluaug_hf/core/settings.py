"""The base of every group of settings: checked once, and with one plain message when wrong."""

import os
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from .errors import UsageError, unknown

# A string that may also be given as a `Path`.
PathText = Annotated[
    str, BeforeValidator(lambda path: os.fspath(path) if isinstance(path, os.PathLike) else path)
]


class Settings(BaseModel):
    """Immutable. A field's description is also its docstring entry and its command-line help."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            name = ".".join(map(str, problem["loc"]))
            if isinstance(cause := problem.get("ctx", {}).get("error"), UsageError):
                raise cause from None
            if problem["type"] == "extra_forbidden":
                raise unknown("setting", name, type(self).model_fields) from None
            if problem["type"] == "missing":
                raise UsageError(f"The setting {name} is missing.") from None
            wanted = problem["msg"].replace("Input should", "must")
            raise UsageError(f"{name} {wanted}, not {problem['input']!r}.") from None

    def changed(self, **values: Any) -> Self:
        """A checked copy with these values."""
        return type(self)(**dict(self) | values)

    @classmethod
    def described(cls, *left_out: str) -> str:
        """The fields as entries of a docstring's `Args:` section."""
        fields = cls.model_fields.items()
        return "".join(f"\n        {n}: {f.description}" for n, f in fields if n not in left_out)
