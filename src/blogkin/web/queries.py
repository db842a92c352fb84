"""The parameters of requests. These are the only values that reach the library."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from blogkin.friends.settings import MethodSettings
from blogkin.library.exploring.visitors import DECAYS, MOST_FRIENDS, VISITOR_OPTIONS
from blogkin.library.options import FriendOptions
from blogkin.validation import Options, option_fields

Name = Annotated[str, Field(description="A writer's name.")]
_ON_OFFER = {
    "method": " One of the methods in /api/library.",
    "decay": f" One of {', '.join(map(str, DECAYS))}.",
    "top": f" At most {MOST_FRIENDS}.",
}


class Parameters(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, values: Any) -> Any:
        """A form sends its empty fields too."""
        if not isinstance(values, dict):
            return values
        return {key: value for key, value in values.items() if value != ""}

    def chosen(self) -> dict[str, Any]:
        """The options that the visitor set, as keywords for the explorer."""
        return self.model_dump(include=set(VISITOR_OPTIONS), exclude_none=True)


def _parameters_of(group: type[Options]) -> Any:
    """A model with an optional parameter for each of a group's options that visitors may set."""
    parameters: dict[str, Any] = {}
    for each in option_fields(group):
        if each.name in VISITOR_OPTIONS:
            text = each.option.help
            described = f"{text[0].upper()}{text[1:]}.{_ON_OFFER.get(each.name, '')}"
            kind: Any = each.kind if each.kind in (int, float) else str
            parameters[each.name] = (kind | None, Field(None, description=described))
    return create_model(group.__name__, __base__=Parameters, **parameters)


class FriendsRequest(_parameters_of(FriendOptions), Parameters):  # type: ignore[misc]
    name: Name


class WhyRequest(_parameters_of(MethodSettings), Parameters):  # type: ignore[misc]
    a: Name
    b: Name


class MatchRequest(_parameters_of(FriendOptions), Parameters):  # type: ignore[misc]
    """A text to find readers for. It is never taken for a path or an address."""

    model_config = ConfigDict(extra="forbid")

    text: str = Field(description="The text itself.")
