"""Ever plainer versions of a scene, for a picture that would otherwise be too large to send."""

from dataclasses import dataclass, replace

from bot.render.maps.scene import Scene


@dataclass(frozen=True, slots=True)
class Detail:
    remark: str = ""  # printed on the map
    has_lines: bool = True
    has_labels: bool = True
    is_tiny: bool = False
    most: int | None = None  # of markers, and of zones

    def applied_to(self, scene: Scene) -> Scene:
        markers = scene.markers
        if self.most is not None and self.most < len(markers):
            # Evenly through the list, so that no side vanishes for coming last.
            markers = [markers[position * len(markers) // self.most] for position in range(self.most)]
        if not self.has_lines:
            scene = replace(scene, lines=[], fire=[], rings=None)
            markers = [replace(marker, trail=[]) for marker in markers]
        if not self.has_labels:
            markers = [replace(marker, label="", course=None, active=False) for marker in markers]
        return replace(scene, markers=markers, zones=scene.zones[: self.most])


_POSITIONS = Detail("positions only", has_lines=False, has_labels=False)
# The last of these draws an empty map, so there is always one that is small enough.
DETAILS = (
    Detail(),
    Detail("lines left out", has_lines=False),
    _POSITIONS,
    replace(_POSITIONS, is_tiny=True),
    *(replace(_POSITIONS, remark=f"at most {most} shown", is_tiny=True, most=most) for most in (200, 100, 30, 10, 0)),
)
