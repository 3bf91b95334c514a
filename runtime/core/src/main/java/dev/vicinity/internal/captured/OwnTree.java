package dev.vicinity.internal.captured;

import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A spatial with those under it that are its own, each parent before its children. */
record OwnTree(Spatial top, Predicate<Spatial> isForeign) {
    <T extends Spatial> List<T> all(Class<T> type) {
        List<T> found = new ArrayList<>();
        forEachSpatial(each -> {
            if (type.isInstance(each)) {
                found.add(type.cast(each));
            }
        });
        return found;
    }

    List<Control> controls() {
        List<Control> controls = new ArrayList<>();
        forEachControl((control, unused) -> controls.add(control));
        return controls;
    }

    List<Control> physicsControls() {
        return controls().stream().filter(Bodies::isPhysics).toList();
    }

    boolean hasABodyAtTheTop() {
        for (int i = 0; i < top.getNumControls(); i++) {
            if (top.getControl(i) != null && Bodies.isPhysics(top.getControl(i))) {
                return true;
            }
        }
        return false;
    }

    /** jME leaves a null for a control that it could not read. */
    boolean lacksAControl() {
        return all(Spatial.class).stream()
                .anyMatch(each -> IntStream.range(0, each.getNumControls()).anyMatch(i -> each.getControl(i) == null));
    }

    void forEachControl(BiConsumer<Control, Spatial> action) {
        forEachSpatial(each -> {
            for (int i = 0; i < each.getNumControls(); i++) {
                if (each.getControl(i) != null) {
                    action.accept(each.getControl(i), each);
                }
            }
        });
    }

    void forEachSpatial(Consumer<Spatial> action) {
        visit(top, action);
    }

    private void visit(Spatial spatial, Consumer<Spatial> action) {
        action.accept(spatial);
        for (int i = 0; spatial instanceof Node node && i < node.getQuantity(); i++) {
            if (!isForeign.test(node.getChild(i))) {
                visit(node.getChild(i), action);
            }
        }
    }
}
