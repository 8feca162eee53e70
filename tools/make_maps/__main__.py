"""python -m tools.make_maps LAND_JSON [PLAN...]

LAND_JSON is land-50m.json of the npm package world-atlas 2.0.2. Reading it needs: pip install topojson
"""

import io
import json
import sys
import tomllib
from pathlib import Path

import numpy as np
import shapely
import topojson
from PIL import Image

from boardroom_protocol.map_text import map_text
from boardroom_server.maps.draft import Draft, DraftContinent, DraftCountry, Picture
from boardroom_server.maps.faults import Place
from boardroom_server.maps.generating import continents
from boardroom_server.maps.playable import check_playable
from boardroom_server.maps.reading import finish
from tools.make_maps.provinces import Projection, land_borders, provinces

PLANS = Path(__file__).parent
BUILT_IN = PLANS.parents[1] / "server/boardroom_server/maps/builtin"
CREDIT = (
    "# Made by tools/make_maps. The coastlines come from Natural Earth (public domain); the borders are invented.\n"
)


def bonus(draft: Draft, continent: int) -> int:
    members = [country for country in draft.countries if country.continent == continent]
    gates = sum(any(draft.countries[n].continent != continent for n in country.neighbours) for country in members)
    return continents.bonus(len(members), gates)


def drafted(plan: dict, earth: shapely.Geometry, place: Place) -> Draft:
    projection = Projection(plan["meridians"], plan["parallels"], plan["taper"])
    draft, seeds = Draft(place, plan["name"]), []
    for number, (continent, countries) in enumerate(plan["continents"].items()):
        draft.add_continent(DraftContinent(place, continent, 0))
        for name, places in countries.items():
            seeds.append(projection(np.reshape(places, (-1, 2))))
            draft.add_country(DraftCountry(place, name, number, tuple(seeds[-1][0])))
    labels = provinces(earth, projection, seeds, plan["reach"], plan["swell"])
    names = [country.name for country in draft.countries]
    for a, b in [*land_borders(labels), *(map(names.index, pair) for pair in plan["sea_routes"])]:
        draft.add_border(a, b, place)
        draft.add_border(b, a, place)
    for number, continent in enumerate(draft.continents):
        continent.bonus = bonus(draft, number)
    mask = io.BytesIO()
    Image.fromarray(labels.astype(np.uint8)).save(mask, "PNG")  # The sea's -1 becomes white.
    draft.picture = Picture(place, mask.getvalue(), tuple(range(len(names))))
    check_playable(draft)
    return draft


def main() -> None:
    atlas = topojson.Topology(json.loads(Path(sys.argv[1]).read_text()), object_name="land")
    earth = shapely.from_geojson(atlas.to_geojson())
    for path in map(Path, sys.argv[2:]) if sys.argv[2:] else sorted(PLANS.glob("*.toml")):
        draft = drafted(tomllib.loads(path.read_text(encoding="utf-8")), earth, Place(path.name))
        (BUILT_IN / path.name).write_text(CREDIT + map_text(finish(draft)), encoding="utf-8")
        print(path.name, {continent.name: continent.bonus for continent in draft.continents}, *draft.warnings)


if __name__ == "__main__":
    main()
