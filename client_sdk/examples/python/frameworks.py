"""Maps the events of agent frameworks. They are read by name, so none need be installed."""

import base64
from typing import Any

from bridge import Bridge
from mien.v1 import dialogue_pb2 as dialogue
from mien.v1 import speech_pb2 as speech

LIVEKIT_EVENTS = ("agent_state_changed", "user_state_changed", "user_input_transcribed", "agent_false_interruption")


def on_livekit_event(bridge: Bridge, event: Any) -> None:
    """Register it on the AgentSession for each of LIVEKIT_EVENTS."""
    match event.type:
        case "agent_state_changed":
            # LiveKit says "listening" all the time between turns, of which the room knows more.
            states = {"thinking": dialogue.DIALOGUE_STATE_THINKING, "speaking": dialogue.DIALOGUE_STATE_SPEAKING}
            bridge.agent_state(states.get(event.new_state, dialogue.DIALOGUE_STATE_UNSPECIFIED))
            # An interruption may prove false, so the utterance waits until a new turn starts.
            if event.old_state == "speaking":
                bridge.control(speech.SPEECH_ACTION_PAUSE)
            if event.new_state == "thinking":
                bridge.control(speech.SPEECH_ACTION_CUT)
        case "user_state_changed":
            bridge.user_voice(event.new_state == "speaking")
        case "user_input_transcribed":
            bridge.user_said(event.transcript, event.is_final)
        case "agent_false_interruption":
            bridge.control(speech.SPEECH_ACTION_RESUME if event.resumed else speech.SPEECH_ACTION_CUT)


class Pipecat:
    """Call it with each frame, from a processor that stands after the speech synthesis."""

    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge
        self.utterance = ""

    def __call__(self, frame: Any) -> None:
        bridge = self.bridge
        match type(frame).__name__:
            case "VADUserStartedSpeakingFrame":
                bridge.user_voice(True, confirmed=False, delay_s=frame.start_secs)
            case "VADUserStoppedSpeakingFrame":
                bridge.user_voice(False, confirmed=False, delay_s=frame.stop_secs)
            case "UserStartedSpeakingFrame":
                bridge.user_voice(True)
            case "UserStoppedSpeakingFrame":
                bridge.user_voice(False)
            case "InterimTranscriptionFrame":
                bridge.user_said(frame.text, final=False)
            case "TranscriptionFrame":
                bridge.user_said(frame.text, final=True)
            case "LLMFullResponseStartFrame":
                bridge.agent_state(dialogue.DIALOGUE_STATE_THINKING)
            case "TTSAudioRawFrame":
                if not self.utterance:
                    self.utterance = f"frame-{frame.id}"
                    bridge.agent_state()
                audio = {"data": frame.audio, "sample_rate_hz": frame.sample_rate, "channels": frame.num_channels}
                bridge.speak(self.utterance, speech.Speak(audio=audio, more=True))
            case "TTSStoppedFrame" if self.utterance:
                bridge.speak(self.utterance, speech.Speak())
                self.utterance = ""
            case "InterruptionFrame":
                bridge.control(speech.SPEECH_ACTION_CUT)
                bridge.agent_state()
                self.utterance = ""


def on_openai_event(bridge: Bridge, event: dict[str, Any]) -> None:
    """Takes the Realtime API's server events, with its default of 24 kHz PCM."""
    match event["type"]:
        case "input_audio_buffer.speech_started":
            bridge.user_voice(True)
        case "input_audio_buffer.speech_stopped":
            bridge.user_voice(False)
        case "conversation.item.input_audio_transcription.completed":
            bridge.user_said(event["transcript"], final=True)
        case "response.output_audio.delta":
            audio = {"data": base64.b64decode(event["delta"]), "sample_rate_hz": 24000}
            bridge.speak(event["item_id"], speech.Speak(audio=audio, more=True))
        case "response.output_audio_transcript.delta":
            bridge.speak(event["item_id"], speech.Speak(text=event["delta"], more=True))
        case "response.output_audio.done":
            bridge.speak(event["item_id"], speech.Speak())
        case "conversation.item.truncated":
            bridge.control(speech.SPEECH_ACTION_CUT, event["item_id"], event["audio_end_ms"] / 1000)
