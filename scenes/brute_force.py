"""Trying every line, and why that does not scale."""

from fitreel.core.studies.brute_force import scan_order, search_around
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.brute_force.cost_grid import GridMap, Tiles, TriedSlopes
from fitreel.scenes.props.brute_force.knob_row import KnobRow
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.frame.layout import GAP, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow, Ball, Ring
from fitreel.stage.motion import Ease, Turn, appear, draw, steadily, turn, vanish
from fitreel.stage.numbers import count

SETTINGS = 20  # of each knob
MOST_KNOBS = 5


class BruteForce(FilmScene):
    honours = frozenset({"scale"})
    needs = ("knobs", "cost")
    labels = {"kicker": "Brute force", "title": "Why not try every line?", "tried": "tries"}
    sentences = {
        "lead_in": "We can score any line. So why not try them all?",
        "slopes": "Hold {c}, try {settings} slopes, and note each cost.",
        "cheapest": "Keep the cheapest. Is that the best line?",
        "pairs": "No: {c} never moved. Each {m} has to be tried with every {c}.",
        "scan": "Each tile is one line. The greener it is, the less it costs.",
        "winner": "It took {tries} tries, and most were nowhere near.",
        "knobs": "Richer rules have more knobs, and each one multiplies the tries.",
        "millions": "With just five knobs, that is millions. We need something smarter.",
    }
    also_filled = {
        "cheapest": "cost",
        "pairs": "settings",
        "winner": "cost",
        "knobs": "settings",
        "millions": "knobs tries",
    }

    def construct(self) -> None:
        self.explain_terms()
        self.set_stage()
        self.try_every_slope()
        self.keep_the_cheapest()
        self.lay_out_the_pairs()
        self.try_every_pair()
        self.pick_the_winner()
        self.add_knobs()

    def set_stage(self) -> None:
        world = self.world
        self.search, self.row = search_around(world.knobs, SETTINGS)
        self.order, self.tried = scan_order(self.search, self.row), Dial(0)
        self.lines = self.search.weights[tuple(self.order.T)]
        self.map = GridMap(world.subject, self.search)
        self.chart = Valley(world.subject, self.map.x, world.knobs.valley.cost, self.label("cost"))
        self.bars = TriedSlopes(self.chart, self.map, self.row, self.tried)
        self.counter = world.column_tag(lambda: count(int(self.tried()) + 1), self.label("tried"))
        self.inset = *self.fit, world.pivot, world.m_tag, world.c_tag
        self.open_on(
            *self.inset, self.chart, self.bars, world.step_aside(readouts=True), world.move_to(self.lines[0])
        )

    def trying(self, last: int, ease: Ease = steadily) -> Turn:
        return self.world.following(self.lines, turn(self.tried, last, ease))

    def try_every_slope(self) -> None:
        with self.beat("slopes", settings=count(SETTINGS)):
            self.play(appear(self.counter), run_time=0.3)
            self.play(self.trying(SETTINGS - 1, lambda share: share**1.8), run_time=3.2)

    def keep_the_cheapest(self) -> None:
        world, line = self.world, self.lines[self.search.costs[self.row].argmin()]
        top, words = self.chart.on_curve(line[1]), f"{self.label('cost')} {world.cost_text(line)}"
        with self.beat("cheapest", cost=world.cost_text(line)):
            self.play(world.move_to(line), vanish(self.counter), run_time=1)
            self.play(
                draw(Arrow(top + 4 * GAP * UP, top + GAP / 2 * UP)),
                appear(world.tag(words, top, self.theme.error, UP, gap=5 * GAP)),
                run_time=0.7,
            )

    def lay_out_the_pairs(self) -> None:
        self.tiles = Tiles(self.map, self.order, self.tried)
        with self.beat("pairs", settings=count(SETTINGS), hold=1):
            self.show(*self.inset, self.bars, self.map, turn(self.bars.sunk, 1), seconds=1.5)
            self.cue(2)
            self.play(appear(self.tiles, self.counter), run_time=0.8)
            self.remove(self.bars)
            self.ball = Ball(lambda: self.map.place(self.world.weights()), None, 12)
            self.play(draw(self.ball), run_time=0.3)
            self.play(self.world.move_to(self.lines[SETTINGS]), run_time=1.2)

    def try_every_pair(self) -> None:
        with self.beat("scan", gif=True, hold=0.3):
            self.tried.value = SETTINGS
            self.play(self.trying(len(self.lines) - 1), run_time=5.4)

    def pick_the_winner(self) -> None:
        """Only its tile is shown. The line itself is for descent to find."""
        world, search = self.world, self.search
        at, cost = self.map.place(search.best), world.cost_text(search.best)
        tag = world.tag(
            f"{self.label('cost')} {cost}",
            at,
            self.theme.text,
            UP,
            gap=2.4 * GAP,
            within=self.map.area,
            plate=True,
        )
        # Upright, an empty column would leave the top of the frame bare, so the dots stay.
        gone = [part for part in self.inset if not (self.layout.upright and part in self.plot)]
        with self.beat("winner", tries=count(search.tries), cost=cost, gif=True, poster=True):
            self.play(
                vanish(self.ball, *gone),
                draw(Ring(at, self.theme.text, 30)),
                appear(tag),
                run_time=1,
            )

    def add_knobs(self) -> None:
        stage = self.layout.stage
        upper, lower = Region.around(stage.center, stage.width, min(stage.height, 0.8 * stage.width)).rows(
            1.2, 1
        )
        row = KnobRow(upper, MOST_KNOBS, SETTINGS)
        tries = Tag(
            lambda: count(SETTINGS ** round(row.knobs())),
            lower.center,
            lower,
            None,
            size=2 * em("hero"),
            note=self.label("tried"),
        )
        with self.beat("knobs", settings=count(SETTINGS), hold=0.6):
            self.show(row, tries, seconds=1)
            for knobs in range(3, MOST_KNOBS):
                self.play(turn(row.knobs, knobs, during=(0.4, 1)), run_time=1.6)
        with self.beat("millions", knobs=count(MOST_KNOBS), tries=count(SETTINGS**MOST_KNOBS)):
            self.play(turn(row.knobs, MOST_KNOBS), run_time=1.2)
