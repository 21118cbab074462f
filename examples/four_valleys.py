"""A scene on any function of two knobs: four runs start close together, and roll apart.

fitreel render examples/four_valleys.py -o valleys.mp4
"""

from fitreel.stage import Bowl, Dial, Landscape, LessonScene, Orbit, SurfaceTrail, draw, focus, turn

COST = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"  # Himmelblau's function
STARTS = [(0.2, -0.3), (-0.8, -0.3), (-0.8, -1.4), (0.3, -1.4)]
STEPS = 120


class FourValleys(LessonScene):
    sentences = {
        "ground": "This cost has more than one valley.",
        "roll": "Ride with one ball, as each finds its own way down.",
        "ends": "They started close together. How many valleys did they find?",
    }

    def construct(self) -> None:
        room = self.layout.frame.inset(0.2).cut_bottom(self.layout.caption.height)[0]
        orbit = Orbit(room, Landscape(COST, (-5.5, 5.5), (-5.5, 5.5)), swing=(50, 12), axes=False)
        ground, step = Bowl(orbit), Dial(0)
        runs = [
            self.train(objective=COST, start_x=x, start_y=y, learning_rate=0.002, steps=STEPS)
            for x, y in STARTS
        ]
        balls = [ground.ball(lambda run=run: run.at(step())) for run in runs]
        paths = [SurfaceTrail(ground, run.weights, step, beads=False) for run in runs]

        with self.beat("ground"):
            self.play(draw(ground), run_time=2)
            self.play(draw(*paths, *balls), run_time=0.6)
        with self.beat("roll", gif=True):
            self.play(
                self.view.follow(balls[0], zoom=2.2), focus(ground, balls[0], paths[0], to=0.4), run_time=1.5
            )
            self.play(turn(step, STEPS), run_time=3.5)
        with self.beat("ends", gif=True, poster=True):
            self.play(self.view.home(), focus(), turn(orbit.swing, 1), run_time=3)
