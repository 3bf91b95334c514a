package dev.vicinity.editor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.renderer.Camera;
import dev.vicinity.Authoring;
import dev.vicinity.editor.internal.command.Properties;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.page.AddPage;
import dev.vicinity.editor.internal.page.EntitySheet;
import dev.vicinity.editor.internal.page.Popups;
import dev.vicinity.editor.internal.tool.PlaceTool;
import dev.vicinity.editor.internal.tool.Pointer;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.ground.Ground;
import dev.vicinity.info.FieldInfo;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The controls that the sheet and the palette offer, and what they do. */
class PagesTest {
    @TempDir
    Path folder;

    private Sitting sitting;
    private Toolbox tools;
    private WidgetKit kit;

    @BeforeEach
    void open() throws IOException {
        Project project = new Project(folder).withMap("""
                [{ "name": "a", "components": { "Model": { "model": "@builtin::meshes.cube", "color": "#102030" },
                     "Collider": { "offset": { "x": 1, "y": 2, "z": 3 } } },
                   "attributes": { "gold": 3, "open": true, "motto": "hello", "home": { "x": 1, "y": 2, "z": 3 }, "stock": { "wood": 2 } } },
                 { "name": "b", "components": { "Collider": { "offset": { "x": 4, "y": 2, "z": 6 } } } }]""", Ground::of);
        project.write("broken.glb", "not a model");
        sitting = new Sitting(project, Ground::of);
        tools = new Toolbox(sitting.editor);
        kit = new WidgetKit(project.assets(), 1280, 720, false);
        sitting.editor.selection.set(List.of(sitting.idOf("a")));
    }

    @AfterEach
    void close() {
        sitting.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model | Button cube
            color | Swatch, Field #102030
            offset | Field 1, Field 2, Field 3
            gold | Field 3
            open | Button On
            motto | Field hello
            home | Field 1, Field 2, Field 3
            stock | Field {"wood":2}
            """)
    void aValueGetsTheControlOfItsKind(String name, String controls) {
        assertThat(shown(name)).isEqualTo(controls);
    }

    @Test
    void oneAxisOfSeveralEntitiesIsSetAloneAndInOneStep() {
        sitting.editor.selection.set(sitting.ids());
        assertThat(shown("offset")).isEqualTo("Field , Field 2, Field ");

        type(sheet("offset").get(1), "9");
        assertThat(offsets()).containsExactly(Table.of("x", 9, "y", 2, "z", 3), Table.of("x", 9, "y", 2, "z", 6));

        sitting.undo();
        assertThat(offsets()).extracting(offset -> offset.get("x")).containsExactly(1.0, 4.0);
    }

    @Test
    void wrongTextIsRefusedByWhatWasExpected() {
        assertThatThrownBy(() -> type(sheet("color").get(2), "reddish")).hasMessageContaining("a colour such as");
        assertThatThrownBy(() -> type(sheet("gold").get(1), "1e999")).hasMessageContaining("a number such as");
        assertThat(sitting.editor.canUndo()).isFalse();
    }

    @Test
    void aThingOfThePaletteKeepsItsOwnSizeAndABrokenOneEmptiesTheHand() {
        AddPage page = new AddPage(tools);
        Consumer<Lines> palette = lines -> page.addTo(lines, new NoPopups());
        Consumer<String> choose =
                name -> ((Part.Entry) line(palette, name).get(0)).action().run();
        choose.accept("cube");
        type(line(palette, "").get(2), "8");
        choose.accept("sphere");
        assertThat(((PlaceTool) tools.tool()).template.size()).isEqualTo(1);
        choose.accept("cube");
        choose.accept("cube");

        Pointer below = new Pointer(640, 600, false, false);
        tools.tool().press(below);
        tools.tool().release(below);
        assertThat(shown("Scale")).isEqualTo("Field 8, Field 8, Field 8");

        assertThatThrownBy(() -> choose.accept("broken")).hasMessageContaining("broken.glb");
        assertThat(tools.isSelecting()).isTrue();
    }

    @Test
    void everyTypeCanBeAddedAndEachOfItsFieldsHasAControl() {
        Authoring authoring = sitting.editor.map.authoring();
        sitting.run(Sitting.place(Template.EMPTY, "default", 0, 0));
        for (String type : authoring.types()) {
            if (!type.equals("TerrainStream")) {
                sitting.run(new Properties.AddComponent(sitting.editor.selection.ids(), type));
                for (FieldInfo field : authoring.fields(type, Table.EMPTY)) {
                    assertThat(shown(field.name()))
                            .as(type + "." + field.name())
                            .isNotEmpty();
                }
                sitting.checkWorld();
                sitting.undo();
            }
        }
    }

    @Test
    void aCameraOfTheMapDoesNotTakeTheView() {
        sitting.run(new Properties.AddComponent(sitting.editor.selection.ids(), "Camera"));
        sitting.editor.settle();
        Camera camera = new Camera(1280, 720);
        sitting.world.aim(camera);

        assertThat(sitting.world.origin().toWorld(camera.getLocation())).isEqualTo(sitting.editor.viewer.position());
    }

    private List<Table> offsets() {
        return sitting.entities().stream()
                .map(node -> (Table) ((Table) node.own().components().get("Collider")).get("offset"))
                .toList();
    }

    private String shown(String name) {
        return sheet(name).stream()
                .skip(1)
                .filter(part -> !textOf(part).equals("…"))
                .map(part -> part.getClass().getSimpleName() + (part instanceof Part.Swatch ? "" : " " + textOf(part)))
                .collect(Collectors.joining(", "));
    }

    private List<Part> sheet(String name) {
        return line(new EntitySheet(tools, new NoPopups())::addTo, name);
    }

    /** The first line that begins with a text. */
    private List<Part> line(Consumer<Lines> page, String text) {
        Lines lines = new Lines(kit, 280);
        page.accept(lines);
        return IntStream.range(0, lines.count())
                .mapToObj(lines::line)
                .filter(line -> textOf(line.get(0)).equals(text))
                .findFirst()
                .orElseThrow();
    }

    private static String textOf(Part part) {
        return part instanceof Part.Text text
                ? text.text()
                : part instanceof Part.Field field
                        ? field.text()
                        : part instanceof Part.Button button
                                ? button.text()
                                : part instanceof Part.Entry entry ? entry.text() : "";
    }

    private static void type(Part field, String text) {
        ((Part.Field) field).entered().accept(text);
    }

    private static final class NoPopups implements Popups {
        @Override
        public void menu(Consumer<Lines> content) {}

        @Override
        public void askFor(String title, String advice, String suggestion, Predicate<String> use) {}

        @Override
        public void tell(String title, Consumer<Lines> content) {}
    }
}
