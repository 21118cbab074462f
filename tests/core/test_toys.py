import numpy as np
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import shortest_path
from sklearn.cluster import KMeans

from fitreel.core.studies import rules as toys
from fitreel.core.studies.rules import apply_weights, find_groups, fits_so_far, practise


def test_each_fit_so_far_gives_the_answers_that_it_has_seen():
    fits = fits_so_far(toys.SUM_INPUTS, toys.SUM_ANSWERS)
    for seen, weights in enumerate(fits):
        assert_allclose(apply_weights(weights, toys.SUM_INPUTS[:seen]), toys.SUM_ANSWERS[:seen])
    assert not np.allclose(fits[2], [0, 1, 1])
    assert_allclose(fits[3], [0, 1, 1], atol=1e-12)


def test_groups_match_scikit_learn():
    points = toys.three_clumps()
    expected = KMeans(3, init=toys.FIRST_CENTRES, n_init=1, tol=0).fit(points).cluster_centers_
    assert_allclose(find_groups(points, toys.FIRST_CENTRES)[-1], expected)


def test_practice_ends_on_a_shortest_way_and_never_crosses_a_wall():
    maze = toys.MAZE
    cells = [cell for cell in np.ndindex(maze.size, maze.size) if cell not in maze.walls]
    touching = np.abs(np.array(cells)[:, None] - cells).sum(axis=-1) == 1
    walks = practise(maze, 30, seed=1)
    for walk in walks:
        steps = [cells.index(tuple(cell)) for cell in walk.tolist()]
        assert touching[steps[:-1], steps[1:]].all()
    assert len(walks[-1]) - 1 == shortest_path(touching)[cells.index(maze.start), cells.index(maze.goal)]


def test_the_boundary_parts_passes_from_fails():
    pupils = toys.Pupils.made_up()
    study, sleep = pupils.hours.T
    assert ((sleep > pupils.sleep_to_pass(study)) == pupils.passed).mean() > 0.9
