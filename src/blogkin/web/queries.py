"""What a request may ask. These are the only values that reach the library."""

from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from blogkin.library.exploring.choices import DECAYS, MOST_FRIENDS, Choices

Name = Annotated[str, Field(description="A writer's name.")]


class Question(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty fields too."""
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value != ""}


class Scoring(Question):
    method: str | None = Field(None, description="One of the methods in /api/library.")
    topic: str | None = Field(None, description="Compare only posts in this topic.")
    decay: float | None = Field(
        None, description=f"Time sensitivity, per month: {', '.join(map(str, DECAYS))}."
    )

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(include=set(Choices.__annotations__), exclude_none=True)

    def choices(self) -> Choices:
        return Choices(**self.chosen())


class Listing(Scoring):
    active_since: date | None = Field(None, description="Only writers who have posted since.")
    top: int | None = Field(None, description=f"The list's length, up to {MOST_FRIENDS}.")


class FriendsQuestion(Listing):
    name: Name


class WhyQuestion(Scoring):
    a: Name
    b: Name


class TextQuestion(Listing):
    """A text to find readers for. It is never taken for a path or an address."""

    model_config = ConfigDict(extra="forbid")

    text: str = Field(description="The text itself.")
