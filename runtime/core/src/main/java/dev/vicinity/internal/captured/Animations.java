package dev.vicinity.internal.captured;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimLayer;
import com.jme3.anim.tween.action.Action;
import com.jme3.animation.AnimChannel;
import com.jme3.animation.AnimControl;
import com.jme3.animation.LoopMode;
import com.jme3.cinematic.events.MotionEvent;
import com.jme3.scene.control.Control;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Which animations are playing, which jME does not store. */
@SuppressWarnings("deprecation")
final class Animations {
    private Animations() {}

    /** None for a control that plays no animation. */
    static List<Note> notes(Control control) {
        if (control instanceof AnimComposer composer) {
            return notes(composer);
        }
        if (control instanceof AnimControl old) {
            return IntStream.range(0, old.getNumChannels())
                    .mapToObj(index -> noteOf(old, index))
                    .toList();
        }
        return control instanceof MotionEvent motion && motion.getTime() > 0
                ? List.of(new Note(motion, List.of(), motion.getTime()))
                : List.of();
    }

    static void resume(Control control, Note note) {
        if (control instanceof AnimComposer composer) {
            resume(composer, note);
        } else if (control instanceof AnimControl old) {
            resume(old, note);
        } else if (control instanceof MotionEvent motion) {
            motion.setTime((float) note.number(0));
        }
    }

    /** One for each layer that plays an action by name. */
    private static List<Note> notes(AnimComposer composer) {
        List<Note> notes = new ArrayList<>();
        for (String name : new TreeSet<>(composer.getLayerNames())) {
            AnimLayer layer = composer.getLayer(name);
            Action action = layer.getCurrentAction();
            if (action != null && layer.getCurrentActionName() != null) {
                notes.add(new Note(
                        composer,
                        List.of(name, layer.getCurrentActionName()),
                        layer.getTime(),
                        layer.isLooping() ? 1 : 0,
                        action.getSpeed()));
            }
        }
        return notes;
    }

    private static Note noteOf(AnimControl control, int index) {
        AnimChannel channel = control.getChannel(index);
        return new Note(
                control,
                List.of(
                        Objects.requireNonNullElse(channel.getAnimationName(), ""),
                        String.valueOf(channel.getLoopMode())),
                DoubleStream.concat(
                                DoubleStream.of(channel.getTime(), channel.getSpeed(), index),
                                bonesOf(channel).stream().asDoubleStream())
                        .toArray());
    }

    /** Empty for a channel that moves all. jME has no public way to ask. */
    private static BitSet bonesOf(AnimChannel channel) {
        try {
            Method getter = AnimChannel.class.getDeclaredMethod("getAffectedBones");
            getter.setAccessible(true);
            return getter.invoke(channel) instanceof BitSet bones ? bones : new BitSet();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** A channel that a control has made again is used. */
    private static void resume(AnimControl control, Note note) {
        int index = (int) note.number(2);
        AnimChannel channel = index < control.getNumChannels() ? control.getChannel(index) : control.createChannel();
        float[] numbers = note.floats();
        for (int i = 3; i < numbers.length; i++) {
            channel.addBone(control.getSkeleton().getBone((int) numbers[i]));
        }
        if (control.getAnim(note.word(0)) != null) {
            channel.setAnim(note.word(0), 0);
            channel.setLoopMode(LoopMode.valueOf(note.word(1)));
            channel.setSpeed((float) note.number(1));
            channel.setTime((float) note.number(0));
        }
    }

    /** An action that the game has put together is resumed if a control has made it again. */
    private static void resume(AnimComposer composer, Note note) {
        String layer = note.word(0);
        String name = note.word(1);
        if (composer.getLayerNames().contains(layer) && (composer.hasAction(name) || composer.hasAnimClip(name))) {
            Action action = composer.setCurrentAction(name, layer, note.number(1) == 1);
            action.setSpeed(note.number(2));
            if (action.getLength() > 0) {
                composer.setTime(layer, note.number(0));
            }
        }
    }
}
