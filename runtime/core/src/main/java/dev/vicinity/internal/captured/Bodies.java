package dev.vicinity.internal.captured;

import static dev.vicinity.internal.captured.Calls.call;
import static dev.vicinity.internal.captured.Calls.is;

import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.vicinity.record.InputException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The physics controls of captured spatials, and their spaces. It calls Minie by name, since the kernel does not depend on it. */
public final class Bodies {
    private static final String BULLET = "com.jme3.bullet.";
    private static final String CONTROL = BULLET + "control.PhysicsControl";

    /** In a note, in place of a space's number. */
    private static final int IN_NO_SPACE = -1;

    // Two of Bullet's activation states.
    private static final int ASLEEP = 2;
    private static final int NEVER_ASLEEP = 4;

    /** In the order in which the game named them, or they were met. A stored control has its space's place here. */
    private final List<Object> spaces = new ArrayList<>();

    public void addSpace(Object space) {
        if (!is(space, BULLET + "PhysicsSpace")) {
            throw InputException.expected("a PhysicsSpace", space.getClass().getName());
        }
        if (!spaces.contains(space)) {
            spaces.add(space);
        }
    }

    static boolean isPhysics(Control control) {
        return is(control, CONTROL);
    }

    static boolean isShape(Object object) {
        return is(object, BULLET + "collision.shapes.CollisionShape");
    }

    static boolean isBody(Object object) {
        return is(object, BULLET + "collision.PhysicsCollisionObject");
    }

    /** Null for a control with no one body, such as a ragdoll. */
    static @Nullable Object bodyOf(Control control) {
        if (isBody(control)) {
            return control;
        }
        return Stream.of("getRigidBody", "getCharacter", "getBody")
                .flatMap(getter -> Stream.ofNullable(call(control, getter)))
                .findFirst()
                .orElse(null);
    }

    /** For a control of which nothing is known: it goes to the first space. */
    static Note firstNote(Control control) {
        return new Note(control, List.of(), 0);
    }

    /** Its space, whether it sleeps, and its gravity if that is not the space's. */
    Note note(Control control) {
        Object space = spaceOf(control);
        if (space == null) {
            return new Note(control, List.of(), IN_NO_SPACE);
        }
        addSpace(space);
        Object body = bodyOf(control);
        if (!Boolean.TRUE.equals(call(body, "isDynamic"))) {
            return new Note(control, List.of(), spaces.indexOf(space));
        }
        int state = call(body, "getActivationState") instanceof Integer now && (now == ASLEEP || now == NEVER_ASLEEP)
                ? now
                : 0;
        return call(body, "getGravity", new Vector3f()) instanceof Vector3f own
                        && !own.equals(call(space, "getGravity", new Vector3f()))
                ? new Note(control, List.of(), spaces.indexOf(space), state, 1, own.x, own.y, own.z)
                : new Note(control, List.of(), spaces.indexOf(space), state);
    }

    /** Returns false if the space is not there yet. */
    boolean join(Control control, Note note) {
        int number = (int) note.number(0);
        if (number <= IN_NO_SPACE || spaceOf(control) != null) {
            return true;
        }
        Object ofThread = spaces.isEmpty() ? spaceOfThisThread(control) : null;
        if (ofThread != null) {
            addSpace(ofThread);
        }
        if (number >= spaces.size()) {
            return false;
        }
        call(control, "setPhysicsSpace", spaces.get(number));
        if (note.number(2) == 1) {
            call(bodyOf(control), "setGravity", note.vector(3));
        }
        if (note.number(1) == ASLEEP || note.number(1) == NEVER_ASLEEP) {
            setActivation(bodyOf(control), (int) note.number(1));
        }
        return true;
    }

    /** Adds the joints whose ends are all in the control's space. */
    static void joinJoints(Control control) {
        Object space = spaceOf(control);
        for (Object joint : jointsOf(control)) {
            if (space != null
                    && call(joint, "getPhysicsSpace") == null
                    && endsOf(joint).allMatch(end -> space.equals(call(end, "getCollisionSpace")))) {
                call(space, "addJoint", joint);
            }
        }
    }

    static void leave(Control control) {
        for (Object joint : jointsOf(control)) {
            call(call(joint, "getPhysicsSpace"), "removeJoint", joint);
        }
        call(control, "setPhysicsSpace", (Object) null);
        // The game may have added the body, and not the control.
        call(call(bodyOf(control), "getCollisionSpace"), "removeCollisionObject", bodyOf(control));
    }

    /** Refuses a joint to a body outside the spatial, which would be stored as a copy. */
    static void checkJoints(List<Control> controls) {
        List<@Nullable Object> own = new ArrayList<>();
        controls.forEach(control -> own.add(bodyOf(control)));
        for (Control control : controls) {
            for (Object joint : jointsOf(control)) {
                if (!endsOf(joint).allMatch(own::contains)) {
                    throw new InputException("its " + joint.getClass().getSimpleName()
                            + " leads to a body outside it: capture both under one node");
                }
            }
        }
    }

    /** Has the spatial catch up with a rigid body that has moved since the control's last update. */
    static void catchUp(Control control) {
        if (is(control, BULLET + "control.RigidBodyControl")) {
            control.update(0);
        }
    }

    /** Moves a body by the origin's jump. */
    static void shift(Control control, Spatial spatial, Vector3f by) {
        Object body = bodyOf(control);
        if (!isLocal(control) && call(body, "getPhysicsLocation", new Vector3f()) instanceof Vector3f at) {
            call(body, "setPhysicsLocation", at.add(by));
            settle(control, spatial);
        } else {
            putAt(control, spatial);
        }
    }

    /** Puts a body where its spatial is. */
    @SuppressWarnings("ReferenceEquality")
    static void putAt(Control control, Spatial spatial) {
        Object body = bodyOf(control);
        if (body == null) {
            // Enabling is the one way that all controls have to be put at their spatial.
            if (Boolean.TRUE.equals(call(control, "isEnabled"))) {
                call(control, "setEnabled", false);
                call(control, "setEnabled", true);
            }
            return;
        }
        if (is(body, BULLET + "objects.PhysicsSoftBody")) {
            // A soft body moves its mesh and not its spatial. Its own bounds, which it is placed by, are stale until it
            // has moved.
            call(body, "applyTranslation", new Vector3f());
            call(body, "setPhysicsLocation", spatial.getWorldBound().getCenter());
            return;
        }
        com.jme3.math.Transform place = isLocal(control) ? spatial.getLocalTransform() : spatial.getWorldTransform();
        call(body, "setPhysicsLocation", place.getTranslation());
        if (body == control) {
            call(body, "setPhysicsRotation", place.getRotation());
        }
        settle(control, spatial);
    }

    /** A body that has been placed hands its place back once, rounded. That must not count as a change. */
    private static void settle(Control control, Spatial spatial) {
        com.jme3.math.Transform before = spatial.getLocalTransform().clone();
        catchUp(control);
        spatial.setLocalTransform(before);
    }

    /** Minie has no public way to put a body to sleep. One that woke on return would stir, and so be in the save. */
    private static void setActivation(@Nullable Object body, int state) {
        if (body == null || !(call(body, "nativeId") instanceof Long id)) {
            return;
        }
        try {
            Method set = Class.forName(
                            BULLET + "collision.PhysicsCollisionObject",
                            true,
                            body.getClass().getClassLoader())
                    .getDeclaredMethod("setActivationState", long.class, int.class);
            set.setAccessible(true);
            set.invoke(null, id, state);
        } catch (ReflectiveOperationException e) {
            // In a release without the method, the body wakes and settles again.
        }
    }

    private static boolean isLocal(Control control) {
        return Boolean.TRUE.equals(call(control, "isApplyPhysicsLocal"));
    }

    private static @Nullable Object spaceOf(Control control) {
        Object space = call(control, "getPhysicsSpace");
        return space == null ? call(bodyOf(control), "getCollisionSpace") : space;
    }

    private static List<Object> jointsOf(Control control) {
        return call(bodyOf(control), "listJoints") instanceof Object[] joints ? Arrays.asList(joints) : List.of();
    }

    private static Stream<Object> endsOf(Object joint) {
        return Stream.concat(Stream.ofNullable(call(joint, "getBodyA")), Stream.ofNullable(call(joint, "getBodyB")));
    }

    private static @Nullable Object spaceOfThisThread(Control control) {
        try {
            Object space = Class.forName(
                            BULLET + "CollisionSpace", true, control.getClass().getClassLoader())
                    .getMethod("getCollisionSpace")
                    .invoke(null);
            return space != null && is(space, BULLET + "PhysicsSpace") ? space : null;
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
