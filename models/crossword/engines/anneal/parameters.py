"""The annealer's constants, fitted on word lists of many kinds."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """The defaults are for making a layout small."""

    hot: float = 0.85
    """The temperature at the start of a search."""
    cold: float = 0.42
    """The temperature at its end."""

    crossing_reward: float = 0.5
    room_reward: float = 0.06
    """For each cell, in each direction, that a further word could run through."""
    word_reward: float = 0
    """For each required word that is placed."""
    letter_reward: float = 0.35
    """For each of its letters."""
    flaw_penalty: float = 1.5
    """For an island too many, or a line that a pin or the aspect limit does not allow."""
    rule_penalty: float = 1.5
    rule_slope: float = 0.5
    """For each step beyond the first that a rule is off by, this share of its penalty is added."""

    omission_penalty_step: float = 0.1
    """Added to the penalty of each unplaced required word, at each update of the penalties."""
    rule_penalty_step: float = 0.1
    """The same for the penalty of each broken rule."""
    penalty_decay: float = 0.99
    moves_per_penalty_update: int = 256

    ruin_size: float = 3.5
    """The most words that a move picks for removal."""
    island_size: float = 12
    """The largest cut-off group that is removed with them."""
    centre_draws: int = 1
    """A move centres on the least crossed of this many random words."""
    repair_chance: float = 0.3
    """The chance that a move is aimed at a broken rule, if there is one."""
    objective_chance: float = 0
    """The chance that it is aimed at the objective."""
    fetching_chance: float = 0.5
    """The chance that a move aimed at a letter in a cell brings a word with that letter there."""
    fetching_draws: int = 16
    """How many words are compared for that."""
    cell_reward: float = 3
    """In the rating of a spot, for each cell that a rule wants filled."""
    closing_chance: float = 0.05
    """The chance that a move tries to make a crossing into a 2x2 block."""
    closing_draws: int = 8
    probes: int = 60
    """Cells tried, ever further from a move's centre, in search of words to remove."""
    probes_per_ring: int = 4

    noise: float = 1.6
    """The largest random addition to a spot's rating. One crossing adds 1."""
    least_urgency: float = 0.8
    """Words are reinserted in order of length times a random factor, from this to this plus 1."""
    waiting_urgency: float = 3
    """A word that was unplaced before the move goes in sooner, or little would change."""
    many_spares_chance: float = 1
    """The chance that a move tries many spare words. A move that tries few tends to drop some."""
    many_spares: int = 40
    few_spares: int = 2
    pruning_chance: float = 0.8
    """The chance that a move ends by removing the spare words that have too few crossings."""


_FOR_CROSSINGS = Tuning(
    hot=0.48,
    cold=0.27,
    crossing_reward=1,
    room_reward=0,
    word_reward=1,
    letter_reward=0.05,
    omission_penalty_step=0,
    noise=1,
    ruin_size=5,
    island_size=16,
    centre_draws=2,
)


class AnnealParameters(NamedTuple):
    for_space: Tuning = Tuning()
    for_space_on_a_short_list: Tuning = Tuning(cold=0.62)
    for_crossings: Tuning = _FOR_CROSSINGS
    for_crossings_in_a_frame: Tuning = Tuning(
        hot=0.7, cold=0.35, crossing_reward=1, room_reward=0.02, word_reward=1, letter_reward=0.2
    )
    for_few_dead_ends: Tuning = for_crossings_in_a_frame
    for_trimming: Tuning = _FOR_CROSSINGS._replace(hot=0.3, cold=0.25, room_reward=0.01)
    """Cool enough to keep a layout's rings while its outlying words move inwards."""
    for_an_own_objective: Tuning = _FOR_CROSSINGS._replace(
        hot=0.6, cold=0.2, crossing_reward=0.1, word_reward=3, centre_draws=1
    )
    short_list_letters: int = 200
    """On a shorter list, a hot search that visits many layouts beats one that cools slowly."""
    closing_chance: float = 0.25
    objective_chance: float = 0.3
    closing_letters: int = 300
    """On longer lists, blocks gain fewer crossings than they cost by keeping words from moving."""
    cramped_cells_per_letter: float = 2.1

    # What words and rules weigh. A step is about the worth of a crossing.
    steps_per_word: float = 3
    lines_per_step: float = 2
    """Moving a word by this many rows or columns counts as one step."""
    letters_per_spare: float = 3
    """A required word outweighs the spare words that would fit in its place."""
    needless_filler_worth: float = -0.7
    pinned_worth: float = 4
    required_precedence: float = 200
    wished_precedence: float = 1000
    """Words that a wish restricts are reinserted first."""
    local_words: int = 3
    local_terms: int = 6
    """A rule with at most this many words and terms is checked for each spot of its words."""
    many_spares_chance_under_rules: float = 0.5
    many_spares_chance_for_fillers: float = 0.1

    # BoxPlanner.
    roomy_cells_per_letter: float = 5
    snug_cells_per_letter: float = 3
    """The box used to maximise crossings. A larger one gives no more of them."""
    roomy_margin: int = 2
    growth: float = 1.4
    """While no layout is found, the roomy box stays this much larger than the attempts."""
    misses_per_size: int = 8
    room_under_rules: tuple[float, ...] = (1, 0.7, 1.4, 0.7, 2, 0.7, 3, 0.7, 5, 0.7)
    """Some rules need room, and others a box so full that letters reach the cells named."""
    first_cut: float = 0.16
    """How much smaller than the first layouts the next box is, as a share. Each miss halves it."""
    least_cut: float = 0.002
    shapes_to_trim: int = 3
    shortest_share: float = 0.35
    longest_share: float = 1.35
    """A good box's short side is between these multiples of the square root of the letter count."""
    most_slack: int = 2
    """Lines added to some boxes, where an objective may trade size for something else."""
    least_open_share: float = 0.85
    """In a shape, a box needs this share of the most open cells that an equally good box has."""
    weight_of_a_kept_letter: float = 0.5
    """When a box is placed in a shape, the weight of a letter that it keeps. An open cell has 1."""

    # Chains.
    run_seconds: float = 0.025
    run_seconds_per_letter: float = 1e-5
    """Longer runs for long lists, whose layouts take Python a while to read."""
    least_charge: float = 1e-3
    warm_up_share: float = 0.2
    """If only CP-SAT can check some rule, a run offers no layout during this share of its time."""
    trial_seconds_per_letter: float = 1.5e-4
    """How long a chain runs before it is judged."""
    trial_share: float = 0.35
    """The share of the time for trying out proportions. It limits the number of chains."""
    memory: float = 0.8
    """The weight of a chain's past runs against its latest."""
    first_focus: float = 2
    last_focus: float = 3
    """The chain of rank r gets time in proportion to r ** -focus."""
    short_list_focus: float = 0.7
    """A short list's best layout often lies in a shape that does badly on average."""
    restart_chance: float = 0.8
    """The chance to restart a cropped layout. If it is slow to regain its crossings, it never will.
    """
    trials_before_a_restart: float = 3
    """Under rules, a chain that has found no layout after this many trial periods starts again."""
    patience_growth: float = 1.1
    """Each such restart makes the next one wait longer, in case time is all that it needs."""
    incomplete_restart_chance: float = 0.4
    """The same, if only CP-SAT can check some rule. Good layouts then lie near the best one."""


ANNEALING = AnnealParameters()
