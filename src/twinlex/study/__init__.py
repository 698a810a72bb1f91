"""The study, reproduced: its methods side by side on one corpus, as one report. The product uses none of this."""
