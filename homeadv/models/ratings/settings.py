"""The model's settings, in goals of margin unless named otherwise.

benchmarks/tune_ratings.py chooses them on seasons to 2020/21, all but those in NOT_TUNED.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # A match's performance, where there are shots: what each unit of home minus away is worth.
    goal: float = 0.239
    win: float = 0.194
    half_time_goal: float = 0.141
    shot: float = 0.0758
    on_target: float = 0.0466
    corner: float = 0.087
    red_card: float = 0.274
    noise_variance: float = 1.16
    performance_variance: float = 0.85
    # The same where there are none.
    plain_goal: float = 0.824
    plain_win: float = 0.217
    plain_half_time_goal: float = 0.248
    plain_noise_variance: float = 2.33
    # The part of a performance that expected goals replace, where a file has them.
    xg_share: float = 0.4

    # The odds on a match: goals for each sd of the lead that they imply, and how far they stray
    # from the sides' strength, more so as a season opens and ends.
    odds_scale: float = 1.54
    odds_noise_variance: float = 0.0393
    odds_early_noise: float = 1.17
    odds_late_noise: float = 0.442
    odds_half_believed: float = 1.73
    noise_beside_odds: float = 0.503
    # How odds answer a surprising performance, and by how much they overrate a lucky win.
    odds_reaction: float = 0.0287
    odds_reaction_days: float = 378.0
    odds_overreaction: float = 0.00962
    odds_overreaction_days: float = 29.2
    # What else they teach.
    news_share: float = 0.0582
    news_slump: float = 0.0912
    news_days: float = 48.5
    odds_home_drift_a_year: float = 0.0587
    odds_ground_step: float = 0.00659
    odds_pair_meetings: float = 15.3
    odds_draw_step: float = 0.167
    odds_league_draws: float = 0.84

    # How strength changes.
    summer_sd: float = 0.159
    spell_sd: float = 0.351
    spell_days: float = 2570.0
    form_sd: float = 0.221
    form_days: float = 83.1
    newcomer_sd: float = 0.077
    top_newcomer_gap: float = 0.372
    lower_newcomer_gap: float = 0.165

    # Home advantage.
    home_drift_a_year: float = 0.017
    division_home_sd: float = 0.0263
    division_home_drift_a_year: float = 0.0174
    closed_doors_loss: float = 0.148
    ground_step: float = 0.000637

    # Scoring more, or conceding fewer, than performances suggest.
    finishing_step: float = 0.0125
    finishing_share: float = 0.505

    # Goals in total, and how they widen margins.
    pace_step: float = 0.0129
    pace_fade: float = 0.0192
    pace_shot: float = 0.0966
    pace_power: float = 0.388

    # What a prize is worth to a club level with it before the last match, and how that fades.
    title_motivation: float = 0.843
    promotion_motivation: float = 0.926
    relegation_motivation: float = 0.827
    europe_motivation: float = 0.371
    play_off_motivation: float = 0.522
    urgency_matches: float = 14.7
    urgency_power: float = 0.269
    reach_points: float = 2.47
    reach_power: float = 0.73
    reach_sharpness: float = 2.71
    leader_reach: float = 0.225
    motivation_in_odds: float = 0.719
    # Easing off. The last is for each goal of a first leg's lead.
    champions_ease_off: float = 0.259
    doomed_ease_off: float = 0.287
    first_leg_ease: float = 0.272
    # In a last round, the home side does better and draws are rarer.
    late_home: float = 0.0692
    late_draws: float = 0.0776

    # From margins to chances.
    goal_variance: float = 0.902
    draw_width: float = 0.577
    league_draws: float = 1.1


TUNED = Settings()

# Expected goals begin after the tuning seasons. `performance_variance` is measured: it is how far
# performances stray from what is expected of them, and serves deserved points alone.
NOT_TUNED = ("xg_share", "performance_variance")
