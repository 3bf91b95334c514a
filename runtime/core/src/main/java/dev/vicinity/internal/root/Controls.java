package dev.vicinity.internal.root;

import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.control.Control;
import com.jme3.util.SafeArrayList;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.captured.ControlLists;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs controls as jME does in an update and in a drawing, but lets a control that throws cost no other its turn. */
final class Controls {
    /** jME keeps a root's list of what needs updates to itself. Making one here would walk the tree in every frame. */
    private static final Method UPDATE_LIST = updateListOfNode();

    private static final ClassValue<Boolean> HAS_OWN_UPDATE = overriding("updateLogicalState", float.class);
    private static final ClassValue<Boolean> HAS_OWN_RENDER =
            overriding("runControlRender", RenderManager.class, ViewPort.class);

    private static final Object[] NO_ARGUMENTS = {};

    private static final SafeArrayList<Control> NO_CONTROLS = new SafeArrayList<>(Control.class);
    private static final Node IDLE = new Node();

    /** The list that jME last gave, and those of it that are not idle. jME makes another whenever the tree changes. */
    private Object @Nullable [] listed;

    private Spatial[] busy = {};

    /** Takes what is under {@code hidden} out of the array that {@code top} is going through, until jME makes that anew. */
    static void hideFrom(Node top, Node hidden) {
        Object[] listed = updateList(top).getArray();
        int next = Arrays.asList(listed).indexOf(hidden) + 1;
        while (next > 0 && next < listed.length && ((Spatial) listed[next]).hasAncestor(hidden)) {
            listed[next++] = IDLE;
        }
    }

    static void render(Spatial spatial, RenderManager manager, ViewPort view, Callbacks callbacks) {
        if (spatial.getNumControls() > 1 && !HAS_OWN_RENDER.get(spatial.getClass())) {
            renderEach(spatial, manager, view, callbacks);
            return;
        }
        try {
            spatial.runControlRender(manager, view);
        } catch (Exception | AssertionError | VirtualMachineError | LinkageError e) {
            callbacks.report("a control", e);
        }
    }

    static void renderEach(Spatial spatial, RenderManager manager, ViewPort view, Callbacks callbacks) {
        for (Control control : ControlLists.of(spatial).getArray()) {
            try {
                control.render(manager, view);
            } catch (Exception | AssertionError | VirtualMachineError | LinkageError e) {
                callbacks.report("a control", e);
            }
        }
    }

    void update(Node root, double dt, Callbacks callbacks) {
        runControlsOf(root, dt, callbacks);
        Object[] now = updateList(root).getArray();
        if (now != listed) {
            busy = Arrays.stream(now)
                    .map(Spatial.class::cast)
                    .filter(spatial -> !isIdle(spatial))
                    .toArray(Spatial[]::new);
            listed = now;
        }
        for (Spatial each : busy) {
            updateOne(each, dt, callbacks);
        }
    }

    void forgetIdle() {
        listed = null;
    }

    /** A crowd's skins are off until they are drawn, and merely visiting them would be a third of its frame. */
    private static boolean isIdle(Spatial spatial) {
        if (HAS_OWN_UPDATE.get(spatial.getClass())) {
            return false;
        }
        for (Control control : ControlLists.of(spatial).getArray()) {
            if (!(control instanceof AbstractControl known) || known.isEnabled()) {
                return false;
            }
        }
        for (Spatial above = spatial; above != null; above = above.getParent()) {
            if (above instanceof Posable node && node.isPosed()) {
                return true;
            }
        }
        return false;
    }

    private void updateOne(Spatial spatial, double dt, Callbacks callbacks) {
        if (!HAS_OWN_UPDATE.get(spatial.getClass())) {
            runControlsOf(spatial, dt, callbacks);
        } else if (spatial.getNumControls() > 1 && spatial.getClass().getName().startsWith("com.jme3.")) {
            // jME's own, such as an AudioNode, add only to what the base class does, which is to run the controls.
            runControlsOf(spatial, dt, callbacks);
            SafeArrayList<Control> controls = ControlLists.of(spatial);
            ControlLists.set(spatial, NO_CONTROLS);
            callbacks.run("a control", (own, seconds) -> own.updateLogicalState((float) seconds), spatial, dt);
            ControlLists.set(spatial, controls);
        } else {
            callbacks.run("a control", (own, seconds) -> own.updateLogicalState((float) seconds), spatial, dt);
        }
    }

    /** The array is never changed, so the controls may add and remove each other. */
    private static void runControlsOf(Spatial spatial, double dt, Callbacks callbacks) {
        for (Control control : ControlLists.of(spatial).getArray()) {
            callbacks.run("a control", (each, seconds) -> each.update((float) seconds), control, dt);
        }
    }

    private static ClassValue<Boolean> overriding(String method, Class<?>... parameters) {
        return new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                try {
                    return !type.getMethod(method, parameters)
                            .getDeclaringClass()
                            .isAssignableFrom(Node.class);
                } catch (NoSuchMethodException e) {
                    throw new LinkageError(e.getMessage(), e);
                }
            }
        };
    }

    private static SafeArrayList<?> updateList(Node root) {
        try {
            return (SafeArrayList<?>) UPDATE_LIST.invoke(root, NO_ARGUMENTS);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static Method updateListOfNode() {
        try {
            Method method = Node.class.getDeclaredMethod("getUpdateList");
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
