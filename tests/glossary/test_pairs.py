from twinlex import Glossary

SCREW, NUT, SHAFT = ("Schraube", "screw"), ("Mutter", "nut"), ("Welle", "shaft")


def test_learned_pairs_stay_known_when_a_glossary_is_turned():
    turned = Glossary(("de", "en"), (SCREW, NUT), (SHAFT,), (NUT,)).oriented("en", "de")
    assert turned == Glossary(("en", "de"), (SCREW[::-1], NUT[::-1]), (SHAFT[::-1],), (NUT[::-1],))


def test_a_learned_pair_stays_learned_when_accepted_and_goes_when_rejected():
    sheet = Glossary(("de", "en"), (SCREW, NUT, SHAFT), learned=(NUT, SHAFT))
    decided = sheet + Glossary(("en", "de"), (("Nut", "mutter"),), rejected=(SHAFT[::-1],))
    assert decided.learned == (NUT, ("mutter", "Nut"))
    assert decided.rejected == (SHAFT,)
