"""How good a model is: translation, word similarity, and the study's tasks for people."""
