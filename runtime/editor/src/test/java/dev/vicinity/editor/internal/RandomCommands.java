package dev.vicinity.editor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.editor.internal.command.Arranging;
import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.Hierarchy;
import dev.vicinity.editor.internal.command.MakePrefab;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.command.Populating;
import dev.vicinity.editor.internal.command.Properties;
import dev.vicinity.editor.internal.command.Shaping;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.document.StampItem;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Runs commands of every kind on whatever the map has. */
final class RandomCommands {
    private static final List<Template> TEMPLATES = List.of(
            Template.EMPTY, Template.LIGHT, Template.model("@builtin::meshes.tree"), Template.prefab(Project.HUT));

    /** What a user may be told of a command that is chosen at random. */
    private static final String REFUSALS = "(?s).*(cannot be the parent|is that of|is stacked).*";

    private final Sitting sitting;
    private final SplittableRandom random;
    private final List<Template> templates = new ArrayList<>(TEMPLATES);

    RandomCommands(Sitting sitting, SplittableRandom random) {
        this.sitting = sitting;
        this.random = random;
    }

    void runAny() {
        int kind = random.nextInt(10);
        if (kind < 2 || sitting.ids().size() < 5) {
            run(adding());
        } else if (kind == 2) {
            run(
                    random.nextBoolean()
                            ? new Hierarchy.Delete(some())
                            : new Populating.Erase(anyOf(templates), layer -> true, place(), 40));
        } else if (kind == 3) {
            run(shaping());
        } else if (kind == 4 && random.nextBoolean()) {
            String file = "prefabs/" + Towns.ACCENTED + templates.size() + ".prefab.json";
            if (!Files.exists(sitting.project.root().resolve(file)) && run(new MakePrefab(some(), file))) {
                templates.add(Template.prefab(file));
            }
        } else {
            runChange();
        }
    }

    /** One that neither adds an entity nor deletes one. */
    void runChange() {
        List<Long> before = sitting.ids();
        run(random.nextBoolean() ? arranging() : setting());
        assertThat(sitting.ids()).as(sitting.lastMessage()).isEqualTo(before);
    }

    Vector3d place() {
        return new Vector3d(random.nextDouble(-100, 500), 0, random.nextDouble(-100, 200));
    }

    private boolean run(Command command) {
        boolean isDone = sitting.editor.run(command);
        if (!isDone) {
            assertThat(sitting.lastMessage()).as("%s", command).matches(REFUSALS);
        }
        return isDone;
    }

    private Command adding() {
        return switch (random.nextInt(3)) {
            case 0 -> new Populating.Place(anyOf(templates), layer(), place(), random.nextInt(360));
            case 1 -> new Populating.Strew(anyOf(templates), layer(), place(), 25, 20, 0.2, random.nextLong());
            default -> new Hierarchy.Duplicate(some(), new Motion.Move(new Vector3d(9, 0, 40), true));
        };
    }

    private Command arranging() {
        List<Long> ids = some();
        Vector3d way =
                new Vector3d(random.nextDouble(-150, 150), random.nextInt(-1, 2) * 10, random.nextDouble(-30, 30));
        return switch (random.nextInt(11)) {
            case 0, 1 -> new Arranging.Rearrange(ids, new Motion.Move(way, random.nextBoolean()));
            case 2 ->
                new Arranging.Rearrange(
                        ids,
                        new Motion.Turn(
                                place(),
                                new Quaterniond().rotateY(random.nextDouble()).rotateX(0.3),
                                true));
            case 3 -> new Arranging.Rearrange(ids, new Motion.Scale(place(), new Quaterniond(), new Vector3d(1.25)));
            case 4 -> new Arranging.SetTransform(ids, own -> own.withPosition(way.x, way.y, way.z));
            case 5 ->
                random.nextBoolean()
                        ? new Arranging.SetOnGround(ids, random.nextBoolean())
                        : new Arranging.DropToGround(ids);
            case 6 -> new Hierarchy.SetLayer(ids, layer());
            case 7 -> new Hierarchy.SetParent(ids, null);
            default -> new Hierarchy.SetParent(ids, anyOf(sitting.ids()));
        };
    }

    private Command setting() {
        List<Long> ids = some();
        EntityRef link = new EntityRef(anyOf(sitting.ids()));
        Object value = anyOf(List.of(2.5, "“é” \"\\\n", true, link, Table.of("to", link, 1, "one")));
        return switch (random.nextInt(8)) {
            case 0 -> new Properties.Rename(ids, anyOf(List.of("", "Door", "gate", "a/b[1]", "café")));
            case 1 -> new Properties.SetKey(ids.get(0), random.nextInt(3) == 0 ? null : "key " + random.nextLong());
            case 2, 3 ->
                new Properties.SetAttribute(
                        ids, anyOf(List.of("opens", "note")), random.nextInt(4) == 0 ? null : value);
            case 4 -> new Properties.AddComponent(ids, anyOf(List.of("Crop", "Light")));
            case 5 -> new Properties.RemoveComponent(ids, anyOf(List.of("Crop", "Model")));
            case 6 -> new Properties.SetField(ids, "Crop", "height", random.nextInt(4) == 0 ? null : value);
            default -> new MakePrefab.Unpack(ids);
        };
    }

    private Command shaping() {
        Vector3d at = place();
        Stamp stamp = anyOf(List.of(
                new Stamp.Flatten(Stamp.Outline.disc(at.x, at.z, 30), 4.0, 8, null),
                new Stamp.Hole(Stamp.Outline.rectangle(at.x, at.z, 10, 20)),
                new Stamp.Road(List.of(new Stamp.Point(at.x, 1.0, at.z), new Stamp.Point(at.x + 60, 3.0, at.z + 9)))));
        List<String> ids = sitting.document.stamps().stream()
                .map(StampItem::stored)
                .sorted()
                .map(StoredStamp::id)
                .toList();
        return switch (ids.isEmpty() ? 0 : random.nextInt(4)) {
            case 0 -> new Shaping.AddStamp(stamp);
            case 1 -> new Shaping.ChangeStamp(anyOf(ids), stamp);
            case 2 -> new Shaping.RaiseStamp(anyOf(ids));
            default -> new Shaping.RemoveStamp(anyOf(ids));
        };
    }

    private String layer() {
        return random.nextInt(5) == 0 ? anyOf(List.of("new", "Forêt noire")) : anyOf(Towns.LAYERS);
    }

    private List<Long> some() {
        List<Long> all = sitting.ids();
        return Stream.generate(() -> anyOf(all)).limit(random.nextInt(1, 4)).toList();
    }

    private <T> T anyOf(List<T> all) {
        return all.get(random.nextInt(all.size()));
    }
}
