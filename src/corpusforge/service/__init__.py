"""Run recipes' schedules, in processes that end with ours however it ends."""

from corpusforge.service.serve import serve as serve
