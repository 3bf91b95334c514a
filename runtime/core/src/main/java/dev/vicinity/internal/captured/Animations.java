package dev.vicinity.internal.captured;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimLayer;
import com.jme3.anim.tween.action.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Which animations are playing, which jME does not store. */
final class Animations {
    private Animations() {}

    /** One for each layer that plays an action by name. */
    static List<Note> notes(AnimComposer composer) {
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

    /** An action that the game has put together is resumed if a control has made it again. */
    static void resume(AnimComposer composer, Note note) {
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
