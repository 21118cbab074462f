import pytest

from fitreel.export.audio.spoken import in_any_language, in_english

SAID = {
    "It is −0.309, or -2.": "It is minus 0.309, or minus 2.",
    "4.7×10²⁴": "4.7 times 10 to the power of 24",
    "1.2×10⁻⁶ m": "1.2 times 10 to the power of minus 6 meters",
    "3e-05": "3 times 10 to the power of minus 5",
    "69.4\N{NO-BREAK SPACE}°F": "69.4 degrees Fahrenheit",
    "1 °C or 20°C": "1 degree Celsius or 20 degrees Celsius",
    "32 kg/m²": "32 kilograms per square meter",
    "each extra kg/m²": "each extra kilogram per square meter",
    "9.8 m/s²": "9.8 meters per second squared",
    "0.2 chirps/s per °F": "0.2 chirps per second per degree Fahrenheit",
    "Height (m)": "Height in meters",
    "flipper_length_mm": "flipper length in millimeters",
    "R² and m²": "R squared and m squared",
    "r = 0.84": "r equals 0.84",
    "ŷ = mx + c": "y-hat equals mx plus c",
    "x̄ and xᵢ": "x-bar and x i",
    "12,345.6": "12 thousand, 345.6",
    "H₃": "H 3",
    "ŷ = β₁x + β₀": "y-hat equals beta 1 x plus beta 0",
    "Hold θ₀, and turn θ₁'s knob.": "Hold theta 0, and turn theta 1's knob.",
    "∂J/∂θ₁ = θ₁(x − 2)": "partial J over partial theta 1 equals theta 1 times (x minus 2)",
    "80%": "80 percent",
    "It costs >99.999% less": "It costs over 99.999 percent less",
    "an 80/20 train/test split": "an 80 20 train test split",
    "1/2 or 5/8": "one half or 5 over 8",
    "$1,200, −$5, $1 or €2.5M": "1,200 dollars, minus 5 dollars, 1 dollar or 2.5 million euros",
    "2005-02-07": "February 7th, 2005",
    "1987-10-21 14:30": "October 21st, 19 87, at 14:30",
    "10–20 steps": "10 to 20 steps",
    "MSE is NaN for RMSProp on bmi": "M S E is nan for RMS prop on BMI",
    "∂J/∂m = −2/N": "partial J over partial m equals minus 2 over N",
    "α · 2(y − ŷ)": "alpha times 2 times (y minus y-hat)",
    "A line beats line A.": "A line beats line eigh.",
    "[[a]]": "((a))",
}


@pytest.mark.parametrize(("written", "said"), SAID.items())
def test_english(written, said):
    assert in_english(written) == said


@pytest.mark.parametrize(
    "text",
    [
        "It's the 1st of 1,234,567 rows, and I'm in the 1990s.",
        "The slope m and a height h play a rôle in a well-known fit.",
        "Nudge m a little: one m, then each m.",
        "The cost J(m) falls.",
        "Hold b, and try 20 w: one w, then each b.",
        "Θερμοκρασία",
    ],
)
def test_plain_words_are_left_alone(text):
    assert in_english(text) == text


def test_other_languages_get_their_own_numerals_and_no_english():
    written = "−1.234 °F, 12,345.6, 1.2×10⁻⁶, 4.7×10⁹, H₃ = 80% von body_mass"
    assert (
        in_any_language(written, ",") == "-1,234 °F, 12345,6, 0,0000012, 4700000000, H 3 = 80% von body mass"
    )


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Halte β₀ fest: θ₁x", "Halte beta 0 fest: theta 1 x"),
        ("Меняем β₁ и θ₀.", "Меняем бета 1 и тета 0."),
        ("Η κλίση β₁ στη θέση", "Η κλίση β 1 στη θέση"),
    ],
)
def test_other_languages_name_the_greek_symbols_in_their_own_script(written, said):
    assert in_any_language(written, ",") == said
