"""Draws figures against a fleet's size as SVG, with logarithmic axes."""

from math import ceil, log10

Line = list[tuple[int, float]]

COLOURS = {"tree": "#0072b2", "tree-polling": "#56b4e9", "mesh": "#d55e00", "leader": "#e69f00"}
WIDTH, HEIGHT, LEFT, TOP, GAP = 250, 220, 75, 60, 110


def panel(title: str, lines: dict[str, Line]) -> list[str]:
    sizes = sorted({size for line in lines.values() for size, _ in line})
    decades = ceil(log10(max(value for line in lines.values() for _, value in line)))

    def x(size: int) -> int:
        return round(WIDTH * log10(size / sizes[0]) / log10(sizes[-1] / sizes[0]))

    def y(value: float) -> int:
        return round(HEIGHT * (decades - log10(value)) / (decades - 1))

    parts = [f"<text y='-14' font-weight='bold'>{title}</text>"]
    for value in (10**power for power in range(1, decades + 1)):
        parts.append(f"<path d='M0 {y(value)}h{WIDTH}' stroke='#ddd'/>")
        parts.append(f"<text x='-8' y='{y(value) + 4}' text-anchor='end'>{value:,}</text>")
    for size in sizes:
        parts.append(f"<text x='{x(size)}' y='{HEIGHT + 18}' text-anchor='middle'>{size:,}</text>")
    parts.append(f"<text x='{WIDTH // 2}' y='{HEIGHT + 38}' text-anchor='middle'>Robots</text>")
    for name, line in lines.items():
        points = " ".join(f"{x(size)},{y(value)}" for size, value in line)
        parts.append(
            f"<polyline points='{points}' fill='none' stroke='{COLOURS[name]}' stroke-width='2.5'/>"
        )
    return parts


def draw(panels: dict[str, dict[str, Line]]) -> str:
    parts = [
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{len(panels) * (WIDTH + GAP)}' "
        f"height='{TOP + HEIGHT + 50}' font-family='sans-serif' font-size='12'>",
        "<rect width='100%' height='100%' fill='white'/>",
    ]
    for index, (name, colour) in enumerate(COLOURS.items()):
        left = LEFT + 120 * index
        parts.append(f"<path d='M{left} 16h20' stroke='{colour}' stroke-width='2.5'/>")
        parts.append(f"<text x='{left + 26}' y='20'>{name}</text>")
    for index, (title, lines) in enumerate(panels.items()):
        parts.append(f"<g transform='translate({LEFT + index * (WIDTH + GAP)} {TOP})'>")
        parts += [*panel(title, lines), "</g>"]
    return "\n".join([*parts, "</svg>\n"])
