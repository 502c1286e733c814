"""One exchange, with no agent behind it. Usage: hello.py MIEN_ADDRESS"""

import os
import sys

import grpc
from bridge import Bridge
from mien.v1 import service_pb2
from mien.v1 import speech_pb2 as speech

with grpc.insecure_channel(sys.argv[1]) as channel:
    bridge = Bridge(channel, "agent", os.environ.get("MIEN_TOKEN", ""))
    bridge.join(os.environ.get("AVATAR", "builtin/0"))
    watch = bridge.stub.Watch(service_pb2.WatchRequest(room="agent", omit_rigs=True), metadata=bridge.metadata)
    next(response for response in watch if response.frames)
    bridge.speak("", speech.Speak(text="Hello from Python.", voice="slt"))
    events = (event for response in watch for batch in response.events for event in batch.events)
    next(event for event in events if event.speech_update.state == speech.SPEECH_STATE_ENDED)
    print("The agent has spoken")
