"""The model's settings, in goals of margin unless named otherwise.

benchmarks/tune_ratings.py chooses them on seasons to 2020/21, all but those in NOT_TUNED.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # A match's performance, where there are shots: what each unit of home minus away is worth.
    goal: float = 0.228
    win: float = 0.209
    half_time_goal: float = 0.144
    shot: float = 0.0738
    on_target: float = 0.0477
    corner: float = 0.0965
    red_card: float = 0.304
    noise_variance: float = 1.1
    performance_variance: float = 0.85
    # The same where there are none.
    plain_goal: float = 0.861
    plain_win: float = 0.221
    plain_half_time_goal: float = 0.335
    plain_noise_variance: float = 2.35
    # The part of a performance that expected goals replace, where a file has them.
    xg_share: float = 0.4

    # The odds on a match: goals for each sd of the lead that they imply, and how far they stray
    # from the sides' strength, more so as a season opens.
    odds_scale: float = 1.54
    odds_noise_variance: float = 0.034
    odds_early_noise: float = 1.26
    odds_half_believed: float = 1.58
    noise_beside_odds: float = 0.481
    # How odds answer a surprising performance, and by how much they overrate a lucky win.
    odds_reaction: float = 0.0279
    odds_reaction_days: float = 393.0
    odds_overreaction: float = 0.00844
    odds_overreaction_days: float = 28.4
    # What else they teach.
    news_share: float = 0.0569
    news_slump: float = 0.0906
    news_days: float = 49.4
    odds_home_drift_a_year: float = 0.0682
    odds_ground_step: float = 0.0102
    odds_pair_meetings: float = 13.9
    odds_draw_step: float = 0.17
    odds_league_draws: float = 0.833

    # How strength changes.
    summer_sd: float = 0.155
    spell_sd: float = 0.323
    spell_days: float = 2690.0
    form_sd: float = 0.22
    form_days: float = 85.7
    newcomer_sd: float = 0.0672
    top_newcomer_gap: float = 0.367
    lower_newcomer_gap: float = 0.152

    # Home advantage.
    home_drift_a_year: float = 0.0157
    division_home_sd: float = 0.0201
    division_home_drift_a_year: float = 0.0219
    closed_doors_loss: float = 0.162
    ground_step: float = 0.000612

    # Scoring more, or conceding fewer, than performances suggest.
    finishing_step: float = 0.0127
    finishing_share: float = 0.51

    # Goals in total, and how they widen margins.
    pace_step: float = 0.0128
    pace_fade: float = 0.0188
    pace_shot: float = 0.0956
    pace_power: float = 0.364

    # What a prize is worth to a club level with it before the last match, and how that fades.
    title_motivation: float = 0.787
    promotion_motivation: float = 0.884
    relegation_motivation: float = 0.769
    europe_motivation: float = 0.326
    play_off_motivation: float = 0.471
    urgency_matches: float = 9.55
    urgency_power: float = 0.179
    reach_points: float = 2.56
    reach_power: float = 0.693
    reach_sharpness: float = 2.94
    leader_reach: float = 0.223
    motivation_in_odds: float = 0.695
    # Easing off. The last is for each goal of a first leg's lead.
    champions_ease_off: float = 0.287
    doomed_ease_off: float = 0.284
    first_leg_ease: float = 0.273
    # In a last round, the home side does better and draws are rarer.
    late_home: float = 0.0734
    late_draws: float = 0.0857

    # From margins to chances.
    goal_variance: float = 0.904
    draw_width: float = 0.574
    league_draws: float = 1.17


TUNED = Settings()

# Expected goals begin after the tuning seasons. `noise_variance` fixes the scale of every variance,
# which match results barely judge, so it is set for intervals to cover. `performance_variance` is
# how far performances are seen to stray from what is expected, and serves deserved points alone.
NOT_TUNED = ("xg_share", "noise_variance", "performance_variance")
