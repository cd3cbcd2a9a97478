"""The fields that the user keeps or masks."""

from collections.abc import Callable

from fixturesmith._core import paths
from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.paths import Marker, Step
from fixturesmith._core.settings import Settings, load_settings
from fixturesmith._mask.policy.columns import Place
from fixturesmith._shape.model import Shape


class Choices:
    """The settings `keep` and `mask`, by place.

    A choice covers all that is inside its field. The nearest one wins, and `mask` wins a tie.
    """

    def __init__(self, shape: Shape, settings: Settings) -> None:
        self._shape = shape
        self._masks: dict[Place, bool] = {}
        self._unknown: list[tuple[str, str]] = []
        for setting, given in (("keep", settings.keep), ("mask", settings.mask)):
            for path in given:
                if place := _resolve(shape, path):
                    self._masks[place] = setting == "mask"
                # The project's own table speaks for all of its ledgers.
                elif path not in getattr(load_settings(), setting):
                    self._unknown.append((setting, path))
        self.keys = {place.key for place in self._masks if place.key}

    def check(self, is_private: Callable[[str], bool]) -> None:
        """Refuse a choice that names no field. No private path is offered in its place."""
        if not self._unknown:
            return
        setting, given = self._unknown[0]
        showable = [path for path in self._shape.fields if not is_private(path)]
        raise Error(
            "unknown-field",
            f"--{setting} {given}: {self._shape.name} has no such field."
            f"{did_you_mean(given, showable)} `fixturesmith shape` lists the fields.",
        )

    def masks(self, place: Place) -> bool | None:
        """True to mask, False to keep, None if the user has not said."""
        if not self._masks:
            return None
        for path in (place.path, *paths.ancestors(place.path)):
            for candidate in (Place(path, place.key), Place(path)):
                if candidate in self._masks:
                    return self._masks[candidate]
        return None


def _resolve(shape: Shape, given: str) -> Place | None:
    # A column such as `Amount (EUR)` may be named without the quotes that a path needs.
    if (as_key := paths.child(paths.ROOT, given)) in shape.fields:
        return Place(as_key)
    place = _through_maps(shape, paths.split(given))
    return place if place.path in shape.fields else None


def _through_maps(shape: Shape, steps: tuple[Step, ...]) -> Place:
    path, key = paths.ROOT, ""
    for step in steps:
        if path in shape.maps and isinstance(step, str):
            path, key = paths.child(path, Marker.ANY_KEY), step
        else:
            path = paths.child(path, step)
    return Place(path, key)
