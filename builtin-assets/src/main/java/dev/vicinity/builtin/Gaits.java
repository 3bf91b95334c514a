package dev.vicinity.builtin;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.Joint;
import com.jme3.anim.TransformTrack;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.builtin.Person.Bone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The person's clips. Each is a cycle, given as a function of its phase from 0 to 1. */
final class Gaits {
    private static final int KEYS = 25;

    /** Radians about X, which swings a hanging limb backward, about Y and about Z; and how far the joint rises. */
    private record Bend(float pitch, float yaw, float roll, float rise) {}

    private interface Cycle {
        Bend at(Bone bone, float phase);
    }

    private Gaits() {}

    static AnimComposer composer(Map<Bone, Joint> joints) {
        AnimComposer composer = new AnimComposer();
        composer.addAnimClip(clip("idle", 4, Gaits::idle, joints));
        composer.addAnimClip(clip("walk", 1, Gaits::walk, joints));
        return composer;
    }

    private static Bend idle(Bone bone, float phase) {
        float breath = Turns.sin(2 * phase);
        float sway = Turns.sin(phase);
        return switch (bone) {
            case HIPS -> new Bend(0, 0.03f * sway, 0, 0);
            case CHEST -> new Bend(0.015f * breath, 0.03f * sway, 0.015f * sway, 0.004f * breath);
            case HEAD -> new Bend(-0.02f * breath, 0.28f * sway, 0, 0);
            case LEFT_ARM -> new Bend(0.04f * sway, 0, 0.1f + 0.02f * breath, 0);
            case RIGHT_ARM -> new Bend(-0.04f * sway, 0, -0.1f - 0.02f * breath, 0);
            case LEFT_FOREARM, RIGHT_FOREARM -> new Bend(-0.2f - 0.04f * breath, 0, 0, 0);
            case LEFT_THIGH -> new Bend(0, 0.1f, 0.02f, 0);
            case RIGHT_THIGH -> new Bend(0, -0.1f, -0.02f, 0);
            case LEFT_SHIN, RIGHT_SHIN -> new Bend(0, 0, 0, 0);
        };
    }

    private static Bend walk(Bone bone, float phase) {
        float stride = Turns.sin(phase);
        return switch (bone) {
            case HIPS -> new Bend(0, -0.08f * stride, 0, -0.026f * stride * stride);
            case CHEST -> new Bend(0.05f, 0.18f * stride, 0, 0);
            case HEAD -> new Bend(-0.03f, -0.1f * stride, 0, 0);
            case LEFT_ARM -> new Bend(0.5f * stride, 0, 0.1f, 0);
            case RIGHT_ARM -> new Bend(-0.5f * stride, 0, -0.1f, 0);
            case LEFT_FOREARM -> new Bend(-0.4f + 0.22f * stride, 0, 0, 0);
            case RIGHT_FOREARM -> new Bend(-0.4f - 0.22f * stride, 0, 0, 0);
            case LEFT_THIGH -> new Bend(-0.08f - 0.44f * stride, 0, 0, 0);
            case RIGHT_THIGH -> new Bend(-0.08f + 0.44f * stride, 0, 0, 0);
            case LEFT_SHIN -> knee(phase);
            case RIGHT_SHIN -> knee(phase + 0.5f);
        };
    }

    /** A knee bends while its leg swings forward. */
    private static Bend knee(float phase) {
        float swing = Math.max(0, Turns.cos(phase + 0.07f));
        return new Bend(0.1f + 0.9f * swing * swing, 0, 0, 0);
    }

    private static AnimClip clip(String name, float seconds, Cycle cycle, Map<Bone, Joint> joints) {
        List<AnimTrack<?>> tracks = new ArrayList<>();
        joints.forEach((bone, joint) -> {
            float[] times = new float[KEYS];
            Vector3f[] places = new Vector3f[KEYS];
            Quaternion[] turns = new Quaternion[KEYS];
            for (int key = 0; key < KEYS; key++) {
                float phase = key / (KEYS - 1f);
                Bend bend = cycle.at(bone, phase);
                times[key] = seconds * phase;
                places[key] = joint.getLocalTranslation().add(0, bend.rise() * Person.HEIGHT, 0);
                turns[key] = new Quaternion().fromAngles(bend.pitch(), bend.yaw(), bend.roll());
            }
            tracks.add(new TransformTrack(joint, times, places, turns, null));
        });
        AnimClip clip = new AnimClip(name);
        clip.setTracks(tracks.toArray(AnimTrack<?>[]::new));
        return clip;
    }
}
