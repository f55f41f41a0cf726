"""Recordings: distances between them, and what Whisper hears in them. This needs the speech extra."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from corpusforge.atlas.alignment import warping_distance
from corpusforge.atlas.distances import Word
from corpusforge.atlas.tables import SITE_NAMES, Floats
from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.model.records import Row
from corpusforge.support.progress import track
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import as_text, extended

librosa: Any = import_extra("librosa", "speech")
RATE, MAX_SECONDS = 16_000, 30
"""What speech models are trained on: samples a second, and the longest recording."""
_FRAME, _HOP = 400, 160
_MFCC = {"n_mfcc": 13, "n_fft": 512, "n_mels": 40}
"""As is usual for speech: frames of 25 ms, one every 10 ms, with 13 coefficients from 40 bands."""
_SILENCE_DECIBELS = 40
"""So far below a recording's loudest part."""
_COLUMNS = {"site": SITE_NAMES, "word": ("word", "item"), "audio": ("audio", "file", "path", "recording")}
type Features = Callable[[Floats], Floats]


def _listed(path: Path, required: list[str]) -> list[Row]:
    """Rows of a table whose `audio` files count from its folder, or of a folder laid out as SITE/WORD.wav."""
    if path.is_dir():
        files = sorted(file for file in path.glob("*/*") if file.suffix.lower() in (".wav", ".flac", ".ogg", ".mp3"))
        rows = [{"site": file.parent.name, "word": file.stem, "audio": str(file)} for file in files]
    else:
        table = read_table(path, _COLUMNS, required)
        rows = [
            row | {"site": as_text(row["site"]).strip(), "audio": str(path.parent / as_text(row["audio"]).strip())}
            for _, row in table
        ]
    if not rows:
        raise CorpusforgeError(
            f"{path} has no recordings. Give a table with site, word and audio, or folders SITE/WORD.wav."
        )
    return rows


def _sound(file: str) -> Floats:
    soundfile = import_extra("soundfile", "speech")
    try:
        with Path(file).open("rb") as opened, soundfile.SoundFile(opened) as recording:
            if not 0.1 <= recording.frames / recording.samplerate <= MAX_SECONDS:
                raise CorpusforgeError(
                    f"{file} must last from 0.1 to {MAX_SECONDS} seconds. Cut it to one word or sentence."
                )
            return librosa.load(recording, sr=RATE)[0]
    except soundfile.LibsndfileError as error:
        raise CorpusforgeError(f"{file} is no recording that can be read. Save it as WAV, FLAC, Ogg or MP3.") from error


def _pretrained(kind: str, name: str) -> tuple[Any, Any, Any]:
    """torch, a model's processor, and the model."""
    from corpusforge.support.pretrained import DEVICE, load_pretrained, torch

    processor = "AutoProcessor" if kind != "AutoModel" else "AutoFeatureExtractor"
    return torch, load_pretrained(processor, name), load_pretrained(kind, name).to(DEVICE)


def mfcc_features(sound: Floats) -> Floats:
    """Without the first coefficient, which is loudness, and without silence at the ends."""
    trimmed, _ = librosa.effects.trim(sound, top_db=_SILENCE_DECIBELS, frame_length=_FRAME, hop_length=_HOP)
    speech = librosa.util.fix_length(trimmed, size=max(len(trimmed), _MFCC["n_fft"]))
    frames = librosa.feature.mfcc(y=speech, sr=RATE, win_length=_FRAME, hop_length=_HOP, **_MFCC)[1:].T
    return frames - frames.mean(axis=0)  # The mean is the microphone and the room.


def layer_features(name: str, layer: int) -> Features:
    torch, extractor, model = _pretrained("AutoModel", name)
    if not 0 <= layer <= model.config.num_hidden_layers:
        raise CorpusforgeError(f"{name} has layers 0 to {model.config.num_hidden_layers}. Choose one of them.")

    def features(sound: Floats) -> Floats:
        with torch.inference_mode():
            inputs = extractor(sound, sampling_rate=RATE, return_tensors="pt").to(model.device)
            return model(**inputs, output_hidden_states=True).hidden_states[layer][0].cpu().numpy()

    return features


def compare_recordings(path: Path, features: Features = mfcc_features) -> tuple[list[str], list[Word]]:
    """The sites, and for each word the distances between their recordings."""
    rows = _listed(path, list(_COLUMNS))
    sites = list(dict.fromkeys(row["site"] for row in rows))
    files: dict[str, dict[str, str]] = {}
    for row in rows:
        if files.setdefault(as_text(row["word"]), {}).setdefault(row["site"], row["audio"]) != row["audio"]:
            raise CorpusforgeError(f'{path}: site "{row["site"]}" has two recordings of "{row["word"]}". Keep one.')
    words = []
    for name, by_site in track(files.items(), "Comparing recordings", len(files)):
        frames = [features(_sound(file)) for file in by_site.values()]
        between = np.zeros((len(frames),) * 2)
        for a, b in zip(*np.tril_indices(len(frames), -1), strict=True):
            between[a, b] = between[b, a] = warping_distance(cdist(frames[a], frames[b]))
        places = {site: place for place, site in enumerate(by_site)}
        words.append(Word(name, list(by_site), np.array([places.get(site, -1) for site in sites]), between))
    return sites, words


def transcribe(path: Path, name: str, language: str, prompt: str | None) -> Iterator[Row]:
    """Each recording's row with a `hypothesis`. The language and the prompt pull Whisper toward the standard."""
    rows = _listed(path, ["site", "audio"])
    torch, processor, model = _pretrained("AutoModelForSpeechSeq2Seq", name)
    if f"<|{language}|>" not in getattr(model.generation_config, "lang_to_id", {}):
        raise CorpusforgeError(
            f"{name} does not know the language {language}. Give the standard language nearest to the dialects."
        )
    settings = {"prompt_ids": processor.get_prompt_ids(prompt, return_tensors="pt").to(model.device)} if prompt else {}
    for row in track(rows, "Transcribing", len(rows)):
        inputs = processor(_sound(row["audio"]), sampling_rate=RATE, return_tensors="pt").to(model.device)
        with torch.inference_mode():
            ids = model.generate(
                inputs.input_features.to(model.dtype),
                language=language,
                task="transcribe",
                max_new_tokens=200,
                **settings,
            )
        yield extended(row, {"hypothesis": processor.decode(ids[0], skip_special_tokens=True).strip()})
