package dev.vicinity.internal.captured;

import com.jme3.anim.AnimComposer;
import com.jme3.light.Light;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A spatial with those under it that are its own, each parent before its children. Of an entity's {@code model}, that is
 * what the game has added to it, and its composers, since the game may have had them play. */
record OwnTree(
        Spatial top, Predicate<Spatial> isForeign, @Nullable ModelEdits model) {
    List<ModelEdit> edits() {
        return model == null ? List.of() : model.find(isForeign);
    }

    Set<Light> lights() {
        Set<Light> lights = new LinkedHashSet<>();
        visitAll(each -> each.getLocalLightList().forEach(lights::add));
        lights.removeIf(this::isTheModels);
        return lights;
    }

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
        visitAll(each -> {
            for (int i = 0; i < each.getNumControls(); i++) {
                Control control = each.getControl(i);
                if (control != null && (control instanceof AnimComposer || !isTheModels(control))) {
                    action.accept(control, each);
                }
            }
        });
    }

    void forEachSpatial(Consumer<Spatial> action) {
        visitAll(each -> {
            if (!isTheModels(each)) {
                action.accept(each);
            }
        });
    }

    private boolean isTheModels(Object object) {
        return model != null && model.owns(object);
    }

    private void visitAll(Consumer<Spatial> action) {
        visit(top, action);
        if (model != null) {
            model.names.spares.getChildren().forEach(spare -> visit(spare, action));
        }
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
