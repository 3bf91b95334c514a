package dev.vicinity.internal.captured;

import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** The wheels of a vehicle, as notes. Minie's own reading of a wheel calls native code with no vehicle, which ends the process. */
final class Wheels {
    private static final String WHEEL = "wheel";
    private static final String FRONT = "front";
    private static final String LOCAL = "local";
    private static final List<String> VECTORS = List.of("Location", "Direction", "Axle");
    private static final List<String> SETTINGS = List.of(
            "RestLength",
            "Radius",
            "RollInfluence",
            "FrictionSlip",
            "MaxSuspensionForce",
            "MaxSuspensionTravelCm",
            "SuspensionStiffness",
            "WheelsDampingCompression",
            "WheelsDampingRelaxation");
    private static final int FIRST_SETTING = 3 * VECTORS.size();

    private Wheels() {}

    static boolean isAWheel(Note note) {
        return note.word(0).equals(WHEEL) && note.target() instanceof Control control && Bodies.isPhysics(control);
    }

    /** None for a control that is no vehicle. */
    static List<Note> notes(Control control) {
        List<Note> notes = new ArrayList<>();
        int count = Calls.call(control, "getNumWheels") instanceof Integer wheels ? wheels : 0;
        for (int i = 0; i < count; i++) {
            Object wheel = Calls.call(control, "getWheel", i);
            DoubleStream.Builder numbers = DoubleStream.builder();
            for (String name : VECTORS) {
                Vector3f vector = new Vector3f();
                Calls.call(wheel, "get" + name, vector);
                numbers.add(vector.x).add(vector.y).add(vector.z);
            }
            SETTINGS.forEach(name -> numbers.add(Calls.call(wheel, "get" + name) instanceof Float value ? value : 0));
            List<String> words = List.of(
                    WHEEL,
                    Boolean.TRUE.equals(Calls.call(wheel, "isFrontWheel")) ? FRONT : "",
                    Boolean.TRUE.equals(Calls.call(wheel, "isApplyLocal")) ? LOCAL : "");
            notes.add(new Note(control, words, numbers.build().toArray())
                    .about((Spatial) Calls.call(wheel, "getWheelSpatial")));
        }
        return notes;
    }

    static void add(Note note) {
        Object wheel = Calls.call(
                note.target(),
                "addWheel",
                note.vector(0),
                note.vector(3),
                note.vector(6),
                (float) note.number(FIRST_SETTING),
                (float) note.number(FIRST_SETTING + 1),
                note.word(1).equals(FRONT));
        for (int i = 0; i < SETTINGS.size(); i++) {
            Calls.call(wheel, "set" + SETTINGS.get(i), (float) note.number(FIRST_SETTING + i));
        }
        Calls.call(wheel, "setApplyLocal", note.word(2).equals(LOCAL));
        Calls.call(wheel, "setWheelSpatial", note.subject());
    }
}
