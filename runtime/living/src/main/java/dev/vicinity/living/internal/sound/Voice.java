package dev.vicinity.living.internal.sound;

import com.jme3.audio.AudioNode;
import com.jme3.audio.AudioParam;
import com.jme3.audio.AudioRenderer;

/** One of the audio renderer's channels. jME's own setters would look for a renderer on the calling thread. */
final class Voice extends AudioNode {
    Voice(Emitter emitter, DeviceCopy copy) {
        setPositional(emitter.radius > 0);
        setReverbEnabled(false);
        // Within its reference distance OpenAL leaves the volume alone.
        setMaxDistance(1e9f);
        setRefDistance(1e9f);
        data = copy;
        timeOffset = (float) emitter.time;
        take(emitter);
    }

    void follow(Emitter emitter, AudioRenderer renderer) {
        take(emitter);
        renderer.updateSourceParam(this, AudioParam.Volume);
        renderer.updateSourceParam(this, AudioParam.Pitch);
        renderer.updateSourceParam(this, AudioParam.Looping);
        renderer.updateSourceParam(this, AudioParam.Position);
    }

    private void take(Emitter emitter) {
        volume = (float) emitter.gain();
        pitch = (float) emitter.pitch;
        loop = emitter.loops && !emitter.hasEnded;
        setLocalTranslation(emitter.place);
    }
}
