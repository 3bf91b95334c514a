package dev.vicinity.editor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import dev.vicinity.BakeOptions;
import dev.vicinity.Bakery;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.authoring.text.Cells;
import dev.vicinity.editor.internal.command.Arranging;
import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.command.Hierarchy;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.command.Populating;
import dev.vicinity.editor.internal.command.Properties;
import dev.vicinity.editor.internal.command.Shaping;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.StampItem;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.MapLoader;
import dev.vicinity.ground.Ground;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** One run of the editor with no window, and the checks that hold whenever it has settled. */
final class Sitting implements AutoCloseable {
    /** All that is this near to the camera must stand. */
    private static final double NEAR = 100;

    final Project project;
    final Vicinity world;
    final Editor editor;
    final Document document;

    private final MapLoader loader;
    private final Set<Long> everSeen = new HashSet<>();

    Sitting(Project project) throws IOException {
        this(project, world -> {});
    }

    Sitting(Project project, Consumer<Vicinity> level) throws IOException {
        this.project = project;
        AssetManager assets = project.assets();
        world = new Vicinity(assets);
        loader = new MapLoader(world, assets, project.root(), opened -> project.map());
        try {
            level.accept(world);
            editor = loader.edit(Transform.IDENTITY);
        } catch (IOException | RuntimeException e) {
            loader.close();
            world.close();
            throw e;
        }
        document = editor.map.document;
        flyTo(0, 0);
    }

    static void addHills(Vicinity world) {
        Ground ground = Ground.of(world);
        ground.terrain().setDrawn(false);
        world.entities().spawn("Ground").addComponent("TerrainStream", Table.of("size", 8192));
        ground.terrain().setHeights((x, z) -> 6 * Math.sin(x * Math.PI / 128) * Math.cos(z * Math.PI / 256));
    }

    static Command move(long id, double x, double z) {
        return new Arranging.Rearrange(List.of(id), new Motion.Move(new Vector3d(x, 0, z), false));
    }

    static Command rename(long id, String name) {
        return new Properties.Rename(List.of(id), name);
    }

    static Command delete(long id) {
        return new Hierarchy.Delete(List.of(id));
    }

    static Command putUnder(long id, Long parent) {
        return new Hierarchy.SetParent(List.of(id), parent);
    }

    static Command place(Template template, String layer, double x, double z) {
        return new Populating.Place(template, layer, new Vector3d(x, 0, z), 0);
    }

    static Command flatten(double x, double z, double height) {
        return new Shaping.AddStamp(new Stamp.Flatten(Stamp.Outline.disc(x, z, 20), height, 8, null));
    }

    void flyTo(double x, double z) {
        editor.viewer.moveTo(new Vector3d(x, 20, z));
        editor.settle();
    }

    void run(Command... commands) {
        for (Command command : commands) {
            succeeds(editor.run(command));
        }
    }

    void save() {
        succeeds(editor.saving.save());
    }

    void undo() {
        succeeds(editor.undo());
        finishResizing();
    }

    void redo() {
        succeeds(editor.redo());
        finishResizing();
    }

    void finishResizing() {
        if (editor.busyWith() != null) {
            editor.settle();
        }
    }

    String lastMessage() {
        return editor.messages.last() == null ? "" : editor.messages.last().text();
    }

    List<Group> groups() {
        return Stream.concat(
                        Folders.cellFiles(project.map(), document.layers()).stream(), document.unsavedFiles().stream())
                .filter(file -> document.layers().ofCell(file) != null)
                .distinct()
                .flatMap(file -> document.groups(file).stream())
                .toList();
    }

    /** In order of id. */
    List<EntityNode> entities() {
        return groups().stream()
                .flatMap(group -> EntityNode.of(group, editor.map).tree().stream())
                .sorted(Comparator.comparingLong(node -> node.id))
                .toList();
    }

    List<Long> ids() {
        return entities().stream().map(node -> node.id).toList();
    }

    long idOf(String name) {
        List<EntityNode> named = entities().stream()
                .filter(node -> node.own().name().equals(name))
                .toList();
        assertThat(named).as(name).hasSize(1);
        return named.get(0).id;
    }

    /** Each entity as its path and its place, such as {@code well/bucket 10 20}. */
    List<String> outline() {
        return entities().stream()
                .map(node -> pathOf(node) + " " + Math.round(node.world().x()) + " "
                        + Math.round(node.world().z()))
                .sorted()
                .toList();
    }

    /** What stands is what the document has, and all of that which is near stands. */
    void checkWorld() {
        editor.settle();
        assertThat(editor.faults()).isEmpty();
        assertThat(world.errorCount()).isZero();
        List<Long> ids = ids();
        assertThat(ids).doesNotHaveDuplicates();
        ids.forEach(everSeen::remove);
        assertThat(everSeen).noneMatch(id -> world.entities().byId(id).exists());
        everSeen.addAll(ids);
        Cells cells = document.layers().world().cells();
        Vector3d eye = editor.viewer.position();
        for (EntityNode node : entities()) {
            Entity entity = world.entities().byId(node.id);
            assertThat(document.holding(node.id)).as(pathOf(node)).isNotNull();
            if (entity.exists()) {
                assertThat(entity.name()).isEqualTo(node.own().name());
                assertThat(entity.parent() == null ? 0 : entity.parent().id())
                        .isEqualTo(node.parent() == null ? 0 : node.parent().id);
                Vector3d place = node.world().position();
                assertThat(cells.beside(entity.worldPosition(), place).distance(place))
                        .as("%s at %s", pathOf(node), place)
                        .isLessThan(0.01);
            } else {
                assertThat(cells.beside(node.root().world().position(), eye).distance(eye))
                        .as(
                                "%s in %s does not stand",
                                pathOf(node), document.holding(node.id).file())
                        .isGreaterThan(NEAR);
            }
        }
        assertThat(Ground.of(world).terrain().stamps().stream().map(stamp -> stamp.stored()))
                .containsExactlyInAnyOrderElementsOf(
                        document.stamps().stream().map(StampItem::stored).toList());
    }

    Path bake(Path folder) {
        Path baked = project.root().resolve("checked.world");
        Bakery.bakeFolder(world, folder, baked, new BakeOptions());
        return baked;
    }

    /** Bakes the saved map, which must have as many entities as the document. Returns the files of its export. */
    Map<String, String> bakeAndExport() throws IOException {
        Path copy = project.root().resolve("exported");
        Folders.delete(copy);
        Folders.copy(project.map(), copy, false);
        try (WorldFile file = new WorldFile(bake(project.map()))) {
            assertThat(file.info().totals().entities()).isEqualTo(ids().size());
            file.export(copy, true);
        }
        return Project.filesIn(copy);
    }

    /** As a kill does, it leaves the unsaved work in the journal. */
    @Override
    public void close() {
        editor.close();
        loader.close();
        world.close();
    }

    private void succeeds(boolean result) {
        assertThat(result)
                .as(() -> lastMessage() + "; asked: " + editor.question())
                .isTrue();
    }

    private static String pathOf(EntityNode node) {
        return (node.parent() == null ? "" : pathOf(node.parent()) + "/")
                + node.own().name();
    }
}
