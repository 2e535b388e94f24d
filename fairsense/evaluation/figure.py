"""A measured value."""

from pydantic import BaseModel


class Figure(BaseModel):
    """With the ends of its 95% interval."""

    value: float
    low: float
    high: float
