"""The parameters of requests. These are the only values that reach the library."""

from collections.abc import Mapping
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

# What a visitor is told of a parameter that is missing or cannot be read.
_EXPECTED = {
    "name": "This address needs a writer's name.",
    "a": "This address needs the names of two writers, as a and b.",
    "b": "This address needs the names of two writers, as a and b.",
    "top": f"The length of a list must be a whole number from 1 to {MOST_FRIENDS}.",
    "decay": f"The time sensitivity must be one of {', '.join(map(str, DECAYS))}.",
    "strangers": "Strangers must be true or false.",
    "page": "The page must be a whole number, from 1.",
    "text": 'Send a JSON object such as {"text": "…"}.',
}


def plain_message(error: Mapping[str, Any]) -> str:
    """One of Pydantic's validation errors, in words for a visitor."""
    name = str(error["loc"][-1])
    if error["type"] == "extra_forbidden":
        return f"There is no option called {name!r}."
    if name not in (*_EXPECTED, *VISITOR_OPTIONS):  # the body as a whole
        name = "text"
    return _EXPECTED.get(name, f"Give {name} as text.")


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
            kind: Any = each.kind if each.kind in (int, float, bool) else str
            parameters[each.name] = (kind | None, Field(None, description=described))
    return create_model(group.__name__, __base__=Parameters, **parameters)


class FriendsRequest(_parameters_of(FriendOptions), Parameters):  # type: ignore[misc]
    name: Name


class WhyRequest(_parameters_of(MethodSettings), Parameters):  # type: ignore[misc]
    a: Name
    b: Name


class PairPageRequest(_parameters_of(FriendOptions), Parameters):  # type: ignore[misc]
    """It takes a list's options too, so that the way back to the list keeps them."""

    a: Name
    b: Name


class MatchRequest(_parameters_of(FriendOptions), Parameters):  # type: ignore[misc]
    """A text to find readers for. It is never taken for a path or an address."""

    model_config = ConfigDict(extra="forbid")

    text: str = Field(description="The text itself.")
