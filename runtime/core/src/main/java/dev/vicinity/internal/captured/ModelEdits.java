package dev.vicinity.internal.captured;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.MorphTrack;
import com.jme3.anim.TransformTrack;
import com.jme3.asset.AssetManager;
import com.jme3.export.Savable;
import com.jme3.light.Light;
import com.jme3.material.MatParamOverride;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the game has done inside one entity's copy of a model. It is found by comparing the copy with how it was made, and is done
 * again to the next copy. What was added goes over to any model, and what was changed only to the same one.
 */
public final class ModelEdits {
    /** A spatial has one more child, control, light or override. */
    private static final String HOLDS = "holds";

    /** A spatial no longer has the model's own control, light or override that the value names. */
    private static final String LACKS = "lacks";

    /** A spatial of the model is under another node, or under none. */
    private static final String PARENT = "parent";

    private static final String CARRIER = "carrier";

    /** One object of the model, as it was made. */
    private record Original(
            Savable object,
            Map<String, Object> properties,
            @Nullable Node parent,
            List<Object> held) {}

    final ModelNames names;

    private final @Nullable Spatial model;
    private final String modelName;
    private final List<Original> originals = new ArrayList<>();

    /** Changes to what this copy lacks, as when its file is missing. They are stored again as they are. */
    private final List<ModelEdit> unplaced = new ArrayList<>(0);

    /** While an animator poses the model: what its tracks move, as that was before. */
    private final IdentityHashMap<Object, Map<String, Object>> beforePosing = new IdentityHashMap<>(0);

    private @Nullable Node carrier;

    /** For a copy that has just been made, on any thread. {@code modelName} is the same for all copies that are alike. */
    ModelEdits(@Nullable Spatial model, String modelName, AssetManager assets) {
        this.model = model;
        this.modelName = modelName;
        this.names = new ModelNames(assets, this::addOriginal);
        if (model != null) {
            names.addAll(model);
        }
    }

    /** Whether an object is the model's own, and so is never stored. */
    public boolean owns(@Nullable Object object) {
        return names.nameOf(object) != null;
    }

    /** {@code isForeign} tells the spatials of other entities. */
    public boolean isEdited(Predicate<Spatial> isForeign) {
        return !find(isForeign).isEmpty()
                || originals.stream()
                        .anyMatch(each -> each.object() instanceof AnimComposer composer
                                && !Animations.notes(composer).isEmpty());
    }

    /** An animator's pose follows from its component, and is no edit. */
    public void setPosed(boolean posed) {
        beforePosing.clear();
        for (Original each : originals) {
            if (posed && each.object() instanceof AnimComposer composer) {
                composer.getAnimClips()
                        .forEach(clip -> List.of(clip.getTracks()).forEach(this::noteTargetOf));
            }
        }
    }

    /** Hangs the model from an entity's node in place of an earlier copy, unless it was read with that node. */
    public void takeOver(Node node, @Nullable ModelEdits earlier, Predicate<Spatial> isForeign) {
        if (carrier != null) {
            return;
        }
        List<ModelEdit> edits = earlier == null ? List.of() : earlier.find(isForeign);
        if (earlier != null) {
            earlier.takeOut();
            for (ModelEdit edit : edits) {
                String name = earlier.names.nameOf(edit.value);
                if (name != null) {
                    edit.value = names.objectOf(name);
                } else if (edit.property.equals(HOLDS) && edit.value instanceof Control control) {
                    guarded(edit, () -> ((Spatial) earlier.names.objectOf(edit.subject)).removeControl(control));
                }
            }
        }
        apply(node, edits, false);
    }

    /** Hangs the model from an entity's node, and edits it. Controls that were read know their spatials already. */
    void apply(Node node, List<ModelEdit> edits, boolean wereRead) {
        carrier = node;
        if (model != null) {
            node.attachChildAt(model, 0);
        }
        List<ModelEdit> changes = new ArrayList<>();
        for (ModelEdit edit : edits) {
            if (edit.property.equals(HOLDS) && edit.value == null) {
                throw new InputException("what was added to " + describe(edit) + " cannot be read back");
            } else if (edit.property.equals(HOLDS)
                    || (edit.property.startsWith(ModelProperties.DATA) && edit.value != null)) {
                guarded(edit, () -> add(edit, wereRead));
            } else if (edit.model.equals(modelName) && !names.isSpare(names.objectOf(edit.subject))) {
                changes.add(edit);
            } else if (edit.model.equals(modelName) || model == null) {
                unplaced.add(edit);
            }
        }
        // Nodes leave their parents first, since two may have changed places.
        for (ModelEdit edit : changes) {
            if (edit.property.equals(PARENT) && names.objectOf(edit.subject) instanceof Spatial spatial) {
                spatial.removeFromParent();
            }
        }
        changes.forEach(edit -> guarded(edit, () -> change(edit)));
    }

    /** In the same order for the same edits, so that they give the same bytes. */
    List<ModelEdit> find(Predicate<Spatial> isForeign) {
        for (int i = 0; i < originals.size(); i++) {
            if (originals.get(i).object() instanceof Node node) {
                node.getChildren().forEach(names::addIfAttachment);
            }
        }
        List<ModelEdit> edits = new ArrayList<>();
        for (Original original : originals) {
            String name = requireNonNull(names.nameOf(original.object()));
            if (original.object() instanceof Spatial spatial) {
                findAround(spatial, name, original, isForeign, edits);
            }
            Map<String, Object> now = propertiesOf(original.object());
            Set<String> properties = new TreeSet<>(now.keySet());
            properties.addAll(original.properties().keySet());
            for (String property : properties) {
                Object value = now.get(property);
                if (!ModelProperties.DERIVED.equals(value)
                        && !Objects.equals(value, original.properties().get(property))) {
                    edits.add(new ModelEdit(modelName, name, property, value));
                }
            }
        }
        edits.addAll(unplaced);
        edits.sort(Comparator.comparing(edit -> edit.subject));
        return edits;
    }

    @SuppressWarnings("ReferenceEquality")
    private void findAround(
            Spatial spatial, String name, Original original, Predicate<Spatial> isForeign, List<ModelEdit> edits) {
        List<Object> held = heldBy(spatial);
        for (Object each : held) {
            if (!owns(each)
                    && !holds(original.held(), each)
                    && !(each instanceof Spatial child && isForeign.test(child))) {
                edits.add(new ModelEdit(modelName, name, HOLDS, each));
            }
        }
        for (Object each : original.held()) {
            if (!(each instanceof Spatial) && owns(each) && !holds(held, each)) {
                edits.add(new ModelEdit(modelName, name, LACKS, names.nameOf(each)));
            }
        }
        Node parent = spatial.getParent();
        if (parent != (spatial == model ? carrier : original.parent())) {
            boolean isStored =
                    parent != null && (owns(parent) || parent.hasAncestor(carrier)) && !isForeign.test(parent);
            edits.add(new ModelEdit(modelName, name, PARENT, parent == carrier ? CARRIER : isStored ? parent : null));
        }
    }

    private Map<String, Object> propertiesOf(Savable object) {
        Map<String, Object> now = ModelProperties.of(object);
        Map<String, Object> before = beforePosing.get(object);
        for (String posed : List.of(ModelProperties.TRANSFORM, ModelProperties.MORPHS)) {
            if (before != null && before.containsKey(posed)) {
                now.put(posed, before.get(posed));
            }
        }
        return now;
    }

    private void noteTargetOf(AnimTrack<?> track) {
        Object target = track instanceof TransformTrack move
                ? move.getTarget()
                : track instanceof MorphTrack morph ? morph.getTarget() : null;
        if (target != null) {
            beforePosing.computeIfAbsent(target, ModelProperties::of);
        }
    }

    private void addOriginal(Savable object) {
        if (!(object instanceof Spatial spatial)) {
            Map<String, Object> properties = ModelProperties.of(object);
            if (!properties.isEmpty()) {
                originals.add(new Original(object, properties, null, List.of()));
            }
        } else if (carrier != null && spatial.getUserData(ModelNames.JOINT_OF_AN_ATTACHMENT) != null) {
            // The game may have added to this attachment node already. jME gives it nothing but one override.
            originals.add(new Original(
                    spatial,
                    ModelProperties.of(new Node()),
                    spatial.getParent(),
                    spatial.getLocalMatParamOverrides().stream()
                            .limit(1)
                            .map(Object.class::cast)
                            .toList()));
        } else {
            originals.add(new Original(spatial, ModelProperties.of(spatial), spatial.getParent(), heldBy(spatial)));
        }
    }

    /** Takes the model out of the entity's node, with any of its nodes that the game has moved elsewhere under that. */
    @SuppressWarnings("ReferenceEquality")
    private void takeOut() {
        for (Original each : originals) {
            if (each.object() instanceof Spatial spatial
                    && (spatial == model || spatial.hasAncestor(carrier))
                    && !owns(spatial.getParent())) {
                spatial.removeFromParent();
            }
        }
    }

    private void add(ModelEdit edit, boolean wasRead) {
        Spatial spatial = (Spatial) names.objectOf(edit.subject);
        if (model != null && names.isSpare(spatial)) {
            Log.warn("the model " + Values.describe(modelName) + " lacks " + describe(edit)
                    + ": what was added to that is kept but not drawn");
        }
        if (!edit.property.equals(HOLDS)) {
            ModelProperties.set(spatial, edit.property, edit.value);
        } else if (edit.value instanceof Spatial child) {
            attach(child, (Node) spatial);
        } else if (edit.value instanceof Light light) {
            spatial.addLight(light);
        } else if (edit.value instanceof MatParamOverride override) {
            spatial.addMatParamOverride(override);
        } else if (wasRead) {
            // jME's reader does not call setSpatial either, in which a control may set up what was stored with it.
            ControlLists.of(spatial).add((Control) edit.value);
        } else {
            spatial.addControl((Control) edit.value);
        }
    }

    private void change(ModelEdit edit) {
        Savable subject = names.objectOf(edit.subject);
        if (edit.property.equals(PARENT)) {
            if (edit.value != null) {
                attach((Spatial) subject, edit.value instanceof Node parent ? parent : requireNonNull(carrier));
            }
        } else if (edit.property.equals(LACKS)) {
            Savable lacked = names.objectOf(String.valueOf(edit.value));
            if (lacked instanceof Control control) {
                ((Spatial) subject).removeControl(control);
            } else if (lacked instanceof Light light) {
                ((Spatial) subject).removeLight(light);
            } else if (lacked instanceof MatParamOverride override) {
                ((Spatial) subject).removeMatParamOverride(override);
            }
        } else {
            ModelProperties.set(subject, edit.property, edit.value);
        }
    }

    /** An edit may not fit a model whose file has changed, and a control of the game's may refuse another spatial. */
    private static void guarded(ModelEdit edit, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            Log.warn("a change to " + describe(edit) + " does not fit the model, and is undone: " + e);
        }
    }

    private static String describe(ModelEdit edit) {
        String label = ModelNames.labelOf(edit.subject);
        return label.isEmpty() ? "the root of a model" : "the part " + Values.describe(label);
    }

    private static void attach(Spatial child, Node parent) {
        if (parent.equals(child) || (child instanceof Node above && parent.hasAncestor(above))) {
            throw new IllegalArgumentException("a node would be under itself");
        }
        parent.attachChild(child);
    }

    private static List<Object> heldBy(Spatial spatial) {
        List<Object> held = new ArrayList<>(spatial instanceof Node node ? node.getChildren() : List.of());
        held.addAll(ControlLists.of(spatial));
        spatial.getLocalLightList().forEach(held::add);
        held.addAll(spatial.getLocalMatParamOverrides());
        held.removeIf(Objects::isNull);
        return held;
    }

    /** By identity: overrides that are alike are equal. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean holds(List<Object> list, Object wanted) {
        return list.stream().anyMatch(each -> each == wanted);
    }
}
