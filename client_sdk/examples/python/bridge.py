"""Lets a voice agent drive one Mien character who talks with one player."""

import grpc
from mien.v1 import dialogue_pb2 as dialogue
from mien.v1 import input_pb2 as inputs
from mien.v1 import service_pb2, service_pb2_grpc
from mien.v1 import speech_pb2 as speech


class Bridge:
    """Each call waits for the server, and raises grpc.RpcError with the cause of a refusal."""

    def __init__(self, channel: grpc.Channel, room: str, token: str = "", agent: str = "agent", user: str = "user") -> None:
        self.stub = service_pb2_grpc.MienServiceStub(channel)
        self.metadata = [("authorization", f"Bearer {token}")] if token else []
        self.room, self.agent, self.user = room, agent, user

    def send(self, *events: inputs.Input) -> None:
        self.stub.Send(service_pb2.SendRequest(room=self.room, inputs=events), metadata=self.metadata, timeout=10)

    def join(self, avatar: str = "builtin/0") -> None:
        player = {"id": self.user, "kind": dialogue.PARTICIPANT_KIND_PLAYER, "placement": {"position": {"z": 1.5}}}
        self.send(inputs.Input(join={"id": self.agent, "rig": {"avatar": avatar}}), inputs.Input(join=player))

    def agent_state(self, state: int = dialogue.DIALOGUE_STATE_UNSPECIFIED) -> None:
        """With no state, the room works it out from who is talking."""
        self.send(inputs.Input(dialogue_state={"id": self.agent, "state": state}))

    def user_voice(self, active: bool, confirmed: bool = True, delay_s: float = 0) -> None:
        source = inputs.VOICE_SOURCE_CONFIRMED if confirmed else inputs.VOICE_SOURCE_LOCAL
        self.send(inputs.Input(voice_activity={"id": self.user, "active": active, "source": source, "delay_s": delay_s}))

    def user_said(self, text: str, final: bool) -> None:
        kind = inputs.TRANSCRIPT_KIND_FINAL if final else inputs.TRANSCRIPT_KIND_INTERIM
        self.send(inputs.Input(transcript={"id": self.user, "kind": kind, "text": text}))

    def speak(self, utterance: str, chunk: speech.Speak) -> None:
        chunk.id, chunk.utterance = self.agent, utterance
        self.send(inputs.Input(speak=chunk))

    def control(self, action: int, utterance: str = "", position_s: float | None = None) -> None:
        """With no utterance, it is the current one."""
        self.send(inputs.Input(control_speech={"id": self.agent, "utterance": utterance, "action": action, "position_s": position_s}))
