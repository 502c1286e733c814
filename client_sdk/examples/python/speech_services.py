"""Turns speech services' messages into chunks for Bridge.speak. Ask each service for 16-bit PCM."""

import base64
import json
from collections.abc import Iterable
from typing import Any

from mien.v1.speech_pb2 import ALPHABET_AZURE, ALPHABET_IPA, ALPHABET_POLLY, Pcm, Speak, SpeechMark

# The columns of Azure's frames. Three more follow, which turn the head and eyes.
AZURE_SHAPES = [f"eye{shape}{side}" for side in ("Left", "Right") for shape in "Blink LookDown LookIn LookOut LookUp Squint Wide".split()] + """
    jawForward jawLeft jawRight jawOpen mouthClose mouthFunnel mouthPucker mouthLeft mouthRight mouthSmileLeft mouthSmileRight
    mouthFrownLeft mouthFrownRight mouthDimpleLeft mouthDimpleRight mouthStretchLeft mouthStretchRight mouthRollLower mouthRollUpper
    mouthShrugLower mouthShrugUpper mouthPressLeft mouthPressRight mouthLowerDownLeft mouthLowerDownRight mouthUpperUpLeft
    mouthUpperUpRight browDownLeft browDownRight browInnerUp browOuterUpLeft browOuterUpRight cheekPuff cheekSquintLeft
    cheekSquintRight noseSneerLeft noseSneerRight tongueOut""".split()


def marks(texts: Iterable[str], starts_s: Iterable[float], ends_s: Iterable[float]) -> list[SpeechMark]:
    return [SpeechMark(text=text, start_s=start, end_s=end) for text, start, end in zip(texts, starts_s, ends_s, strict=True)]


def pcm(encoded: str | None, rate_hz: int) -> Pcm | None:
    return Pcm(data=base64.b64decode(encoded), sample_rate_hz=rate_hz) if encoded else None


def azure(event: Any) -> Speak:
    """A viseme_received event. End the utterance with an empty Speak."""
    if event.animation:
        animation = json.loads(event.animation)
        values = [min(max(value, 0), 1) for frame in animation["BlendShapes"] for value in frame[: len(AZURE_SHAPES)]]
        return Speak(shapes={"names": AZURE_SHAPES, "values": values, "rate_hz": 60, "start_s": animation["FrameIndex"] / 60}, more=True)
    # Offsets count ticks of 100 ns.
    return Speak(phones=[SpeechMark(text=str(event.viseme_id), start_s=event.audio_offset / 1e7)], alphabet=ALPHABET_AZURE, more=True)


def polly(speech_marks: str) -> Speak:
    """All of an utterance's marks. Their "start" and "end" are places in the text, and no times."""
    rows = [json.loads(line) for line in speech_marks.split("\n") if line.strip()]

    def of(kind: str) -> list[SpeechMark]:
        return [SpeechMark(text=row["value"], start_s=row["time"] / 1000) for row in rows if row["type"] == kind]

    return Speak(words=of("word"), phones=of("viseme"), alphabet=ALPHABET_POLLY)


def elevenlabs_socket(message: dict[str, Any], rate_hz: int) -> Speak:
    """One WebSocket message, whose times count from its own audio."""
    chunk = Speak(audio=pcm(message.get("audio"), rate_hz), times_restart=True, more=not message.get("isFinal"))
    if alignment := message.get("alignment"):
        starts_s = [ms / 1000 for ms in alignment["charStartTimesMs"]]
        ends_s = [start + ms / 1000 for start, ms in zip(starts_s, alignment["charDurationsMs"], strict=True)]
        chunk.characters.extend(marks(alignment["chars"], starts_s, ends_s))
    return chunk


def elevenlabs_http(response: dict[str, Any], rate_hz: int) -> Speak:
    """The whole response of a request with timestamps."""
    alignment = response["alignment"]
    letters = marks(alignment["characters"], alignment["character_start_times_seconds"], alignment["character_end_times_seconds"])
    return Speak(audio=pcm(response.get("audio_base64"), rate_hz), characters=letters)


def cartesia(message: dict[str, Any], rate_hz: int) -> Speak:
    """One WebSocket message. Its context_id can be the utterance's id."""
    chunk = Speak(audio=pcm(message.get("data"), rate_hz), more=message["type"] not in ("done", "error"))
    if times := message.get("word_timestamps"):
        chunk.words.extend(marks(times["words"], times["start"], times["end"]))
    if times := message.get("phoneme_timestamps"):
        chunk.phones.extend(marks(times["phonemes"], times["start"], times["end"]))
        chunk.alphabet = ALPHABET_IPA
    return chunk
