"""A scene on any function of two knobs: four runs start a step apart, and end in four valleys.

fitreel render examples/four_valleys.py -o valleys.mp4
"""

from fitreel.stage import Bowl, Dial, Landscape, LessonScene, Orbit, SurfaceTrail, draw, steadily, turn

COST = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"  # Himmelblau's function
STARTS = [(0.2, -0.3), (-0.8, -0.3), (-0.8, -1.4), (0.3, -1.4)]


class FourValleys(LessonScene):
    sentences = {
        "roll": "Four starts, a step apart. Each rolls down its own way.",
        "ride": "This one ends at a cost of {cost}.",
        "round": "From low down, the hills hide part of each path.",
    }

    def construct(self) -> None:
        orbit = Orbit(self.layout.stage, Landscape(COST, (-5, 5), (-5, 5)), swing=(15, 105), axes=False)
        ground, step = Bowl(orbit), Dial(0)
        runs = [
            self.train(objective=COST, start_x=x, start_y=y, learning_rate=0.002, steps=150)
            for x, y in STARTS
        ]
        balls = [ground.ball(lambda run=run: run.at(step())) for run in runs]
        paths = [SurfaceTrail(ground, run.weights, step, beads=False) for run in runs]

        with self.beat("roll", gif=True, poster=True):
            self.play(draw(ground), run_time=1.5)
            self.play(draw(*balls, *paths), run_time=0.5)
            self.play(turn(step, 150), run_time=4)
        with self.beat("ride", cost=f"{runs[0].costs[-1]:.2f}"):
            self.play(self.view.go_to(balls[0], zoom=2.5), run_time=2)
        with self.beat("round"):
            self.play(self.view.home(), run_time=1.5)
            self.play(turn(orbit.swing, 1, steadily), run_time=4)
