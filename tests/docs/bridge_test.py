"""Runs the Python example against the server at MIEN_ADDRESS, with events shaped as each source declares them."""

import base64
import json
import math
import os
import struct
import unittest
from types import SimpleNamespace as Event

import grpc
import speech_services
from bridge import Bridge
from frameworks import Pipecat, on_livekit_event, on_openai_event
from mien.v1 import dialogue_pb2 as dialogue
from mien.v1 import service_pb2
from mien.v1 import speech_pb2 as speech

# Three seconds of a buzz at 24 kHz.
AUDIO = b"".join(struct.pack("<h", int(i % 200 * 80 * math.sin(i / 2000))) for i in range(72000))
ENCODED = base64.b64encode(AUDIO).decode()


def frame(name, **fields):
    return type(name, (Event,), {})(id=1, **fields)


class BridgeTest(unittest.TestCase):
    def setUp(self):
        channel = self.enterContext(grpc.insecure_channel(os.environ["MIEN_ADDRESS"]))
        self.bridge = Bridge(channel, self.id())
        self.bridge.join()
        request = service_pb2.WatchRequest(room=self.id(), diagnostics=True)
        self.watch = self.bridge.stub.Watch(request, timeout=60)
        self.until(lambda response: response.frames)

    def until(self, condition):
        self.assertTrue(any(map(condition, self.watch)))

    def expect_event(self, condition):
        self.until(lambda response: any(condition(event) for batch in response.events for event in batch.events))

    def expect_speech(self, state):
        self.expect_event(lambda event: event.speech_update.state == state)

    def expect_lips(self, source):
        self.until(lambda response: any(report.characters[0].lip_source == source for report in response.diagnostics))

    def test_livekit_resumes_after_a_false_interruption(self):
        def state(old, new):
            on_livekit_event(self.bridge, Event(type="agent_state_changed", old_state=old, new_state=new))

        on_livekit_event(self.bridge, Event(type="user_state_changed", new_state="speaking"))
        self.expect_event(lambda event: event.floor_taken.holder == "user")
        on_livekit_event(self.bridge, Event(type="user_state_changed", new_state="listening"))
        on_livekit_event(self.bridge, Event(type="user_input_transcribed", transcript="Hello?", is_final=True))
        state("listening", "thinking")
        self.expect_event(lambda event: event.state_changed.state == dialogue.DIALOGUE_STATE_THINKING)
        self.bridge.speak("u", speech.Speak(text="A long answer. " * 20))
        state("thinking", "speaking")
        self.expect_speech(speech.SPEECH_STATE_PLAYING)
        state("speaking", "listening")
        self.expect_speech(speech.SPEECH_STATE_PAUSED)
        on_livekit_event(self.bridge, Event(type="agent_false_interruption", resumed=True))
        self.expect_speech(speech.SPEECH_STATE_PLAYING)

    def test_pipecat_cuts_an_utterance_that_it_does_not_name(self):
        on_frame = Pipecat(self.bridge)
        on_frame(frame("VADUserStartedSpeakingFrame", start_secs=0.2))
        on_frame(frame("UserStartedSpeakingFrame"))
        self.expect_event(lambda event: event.floor_taken.holder == "user")
        on_frame(frame("VADUserStoppedSpeakingFrame", stop_secs=0.2))
        on_frame(frame("TranscriptionFrame", text="Hello?"))
        on_frame(frame("UserStoppedSpeakingFrame"))
        on_frame(frame("LLMFullResponseStartFrame"))
        on_frame(frame("TTSAudioRawFrame", audio=AUDIO, sample_rate=24000, num_channels=1))
        on_frame(frame("TTSStoppedFrame"))
        self.expect_lips(speech.LIP_SOURCE_AUDIO)
        on_frame(frame("InterruptionFrame"))
        self.expect_speech(speech.SPEECH_STATE_CUT)

    def test_openai_truncates_at_a_position(self):
        on_openai_event(self.bridge, {"type": "response.output_audio_transcript.delta", "item_id": "i", "delta": "Ba ba ba"})
        on_openai_event(self.bridge, {"type": "response.output_audio.delta", "item_id": "i", "delta": ENCODED})
        on_openai_event(self.bridge, {"type": "response.output_audio.done", "item_id": "i"})
        self.expect_speech(speech.SPEECH_STATE_PLAYING)
        on_openai_event(self.bridge, {"type": "conversation.item.truncated", "item_id": "i", "audio_end_ms": 400})
        self.expect_speech(speech.SPEECH_STATE_CUT)

    def test_each_service_drives_the_lips_by_its_own_timing(self):
        shapes = json.dumps({"FrameIndex": 0, "BlendShapes": [[0.1] * 52 + [-0.2] * 3] * 60})
        polly = '{"time":6,"type":"word","start":0,"end":2,"value":"Ma"}\n{"time":6,"type":"viseme","value":"p"}\n{"time":900,"type":"viseme","value":"a"}\n'
        letters = {"chars": list("Ma"), "charStartTimesMs": [0, 300], "charDurationsMs": [300, 700]}
        seconds = {"characters": list("Ma"), "character_start_times_seconds": [0, 0.3], "character_end_times_seconds": [0.3, 1]}
        phonemes = {"phonemes": ["m", "ɑ"], "start": [0, 0.3], "end": [0.3, 1]}
        cases = [
            (speech.LIP_SOURCE_SHAPES, [speech_services.azure(Event(animation=shapes))]),
            (speech.LIP_SOURCE_PHONES, [speech_services.azure(Event(animation="", viseme_id=i, audio_offset=i * 10**6)) for i in range(1, 9)]),
            (speech.LIP_SOURCE_WORDS, [speech_services.elevenlabs_socket({"audio": ENCODED, "alignment": letters, "isFinal": None}, 24000)]),
            (speech.LIP_SOURCE_PHONES, [speech_services.polly(polly)]),
            (speech.LIP_SOURCE_WORDS, [speech_services.elevenlabs_http({"audio_base64": ENCODED, "alignment": seconds}, 24000)]),
            (speech.LIP_SOURCE_PHONES, [speech_services.cartesia({"type": "phoneme_timestamps", "phoneme_timestamps": phonemes}, 24000)]),
            (speech.LIP_SOURCE_AUDIO, [speech_services.cartesia({"type": "chunk", "data": ENCODED}, 24000)]),
        ]
        for number, (source, chunks) in enumerate(cases):
            for chunk in chunks + [speech.Speak()] * chunks[-1].more:
                self.bridge.speak(str(number), chunk)
            self.expect_lips(source)
            self.bridge.control(speech.SPEECH_ACTION_CUT)


unittest.main()
