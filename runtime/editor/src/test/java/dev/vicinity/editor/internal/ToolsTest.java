package dev.vicinity.editor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.editor.internal.command.Populating;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.tool.AreaTool;
import dev.vicinity.editor.internal.tool.BrushTool;
import dev.vicinity.editor.internal.tool.Options;
import dev.vicinity.editor.internal.tool.PlaceTool;
import dev.vicinity.editor.internal.tool.Pointer;
import dev.vicinity.editor.internal.tool.RoadTool;
import dev.vicinity.editor.internal.tool.Tool;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Presses and drags in points of a window that is not there. */
class ToolsTest {
    private static final Template CUBE = Template.model("@builtin::meshes.cube");

    /** Points from the middle of the handles to a place on each. */
    private static final double ARM = 60;

    @TempDir
    Path folder;

    private Sitting sitting;
    private Editor editor;
    private Toolbox tools;

    @BeforeEach
    void open() throws IOException {
        sitting = new Sitting(new Project(folder), Sitting::addHills);
        editor = sitting.editor;
        tools = new Toolbox(editor);
        tools.options.snapsToGround = false;
        lookAt(0);
    }

    @AfterEach
    void close() {
        sitting.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void anArrowMovesAlongItsAxisAsFarAsThePointerWent(int axis) {
        Vector3d start = place(0, 0);
        Vector3d grip = onAxis(start, axis, ARM);
        Vector3d way = new Vector3d().setComponent(axis, 3.4);

        drag(grip, new Vector3d(grip).add(way));
        assertThat(selected().position().distance(new Vector3d(start).add(way))).isLessThan(0.01);

        sitting.undo();
        tools.options.snapsToGrid = true;
        drag(grip, new Vector3d(grip).add(way));
        assertThat(selected().position().get(axis)).isCloseTo(Math.rint(start.get(axis) + 3.4), within(1e-3));
    }

    @Test
    void theThingItselfKeepsItsHeightAboveTheGround() {
        lookAt(4000);
        tools.options.snapsToGround = true;
        Vector3d start = place(4000, 0);

        drag(start, ground(4012, 5).add(0, 0.5, 0));

        assertThat(selected().position().distance(ground(4012, 5).add(0, 0.5, 0)))
                .isLessThan(0.01);
        sitting.checkWorld();
    }

    @Test
    void theWideRingTurnsSeveralAboutTheirMiddleInSteps() {
        place(-4, 0);
        place(4, 0);
        editor.selection.set(sitting.ids());
        tools.use(Options.Handles.TURN);
        Vector3d middle = ground(0, 0).add(0, 0.5, 0);
        Vector3d spoke = onAxis(middle, 0, 84).sub(middle);

        drag(new Vector3d(spoke).add(middle), spoke.rotateY(Math.toRadians(86)).add(middle));

        assertThat(sitting.outline()).containsExactly("cube 0 -4", "cube 0 4");
        assertThat(selected().rotation().angle()).isCloseTo(Math.PI / 2, within(1e-6));
    }

    @Test
    void aDotStretchesOneAxisAndLeavesTheFootOnTheGround() {
        place(0, 0);
        tools.use(Options.Handles.SCALE);

        drag(onAxis(ground(0, 0), 1, 84), onAxis(ground(0, 0), 1, 3 * 84));

        assertThat(selected().scale()).isEqualTo(new Vector3d(1, 3, 1));
        assertThat(selected().y()).isCloseTo(1.5, within(1e-3));
    }

    @Test
    void aSlipInAClickAndACancelledDragChangeNothing() {
        Pointer middle = at(place(0.3, 0));
        tools.options.snapsToGrid = true;
        long revision = sitting.document.revision();

        drag(middle, new Pointer(middle.x() + 2, middle.y(), false, false));
        tools.tool().press(middle);
        tools.tool().drag(at(ground(10, 0)));
        tools.escape();
        tools.tool().release(at(ground(10, 0)));

        assertThat(sitting.document.revision()).isEqualTo(revision);
        assertThat(editor.selection.ids()).hasSize(1);
        sitting.checkWorld();
    }

    @Test
    void aBoxSelectsWhatIsInItAndAShiftClickAddsAndTakesAway() {
        Pointer far = at(place(15, 0));
        place(0, 0);
        place(3, 0);
        List<Long> ids = sitting.ids();
        tools.escape();

        drag(ground(6, -4), ground(-3, 6));
        assertThat(editor.selection.ids()).containsExactlyInAnyOrder(ids.get(1), ids.get(2));

        Pointer withShift = new Pointer(far.x(), far.y(), true, false);
        drag(withShift, withShift);
        assertThat(editor.selection.ids()).hasSize(3);
        drag(withShift, withShift);
        assertThat(editor.selection.ids()).hasSize(2);
    }

    @Test
    void aStrokeOfTheBrushIsOneStepAndEscapeTakesItBack() {
        tools.take(new BrushTool(tools, CUBE, false));
        drag(ground(-20, 0), ground(20, 0));
        List<String> strewn = sitting.outline();
        assertThat(strewn).hasSizeGreaterThan(10);

        tools.tool().press(at(ground(0, 40)));
        assertThat(sitting.outline()).hasSizeGreaterThan(strewn.size());
        tools.escape();
        assertThat(sitting.outline()).isEqualTo(strewn);

        tools.take(new BrushTool(tools, CUBE, true));
        tools.options.brushRadius = 25;
        drag(ground(-20, 0), ground(20, 0));
        assertThat(sitting.ids()).isEmpty();
        sitting.undo();
        assertThat(sitting.outline()).isEqualTo(strewn);
        sitting.undo();
        assertThat(sitting.ids()).isEmpty();
    }

    @Test
    void aRectanglesDotsWidenAndTurnIt() {
        tools.take(new AreaTool(tools, AreaTool.Kind.LEVEL_RECTANGLE));
        drag(ground(0, 0), new Vector3d(10, 0, 10));
        drag(ground(10, 0), ground(10, 0).add(4, 0, 0));
        drag(ground(14, 10), ground(14, 10).rotateY(Math.toRadians(32)));

        Stamp.Outline outline = ((Stamp.Flatten) editor.selection.stamp().stamp()).outline();
        assertThat(List.of(outline.sizeX(), outline.sizeZ(), outline.rotation()))
                .containsExactly(28.0, 20.0, 30.0);
    }

    @Test
    void aRoadGivesBackItsLastPointAndOutlastsAChangeOfTool() {
        tools.take(new RoadTool(tools));
        for (int x : List.of(-20, 0, 20)) {
            drag(ground(x, 0), ground(x, 0));
        }
        tools.undo();
        tools.use(Options.Handles.MOVE);
        assertThat(road()).extracting(Stamp.Point::x).containsExactly(-20.0, 0.0);

        drag(ground(-10, 0), ground(-10, 0).add(0, 0, 8));
        assertThat(road()).extracting(Stamp.Point::z).containsExactly(0.0, 8.0, 0.0);
    }

    @Test
    void nothingIsPutDownBeyondWhatTheViewLoads() {
        editor.viewer.setRadius(30);
        for (Tool tool : List.of(new PlaceTool(tools, CUBE), new BrushTool(tools, CUBE, false))) {
            tools.take(tool);
            editor.messages.say("");
            drag(ground(0, 0), ground(0, 0));
            assertThat(sitting.lastMessage()).contains("Fly nearer");
        }
        assertThat(sitting.ids()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 89})
    void aChildFollowsTheHandlesFromLowDownAndFromAboveFarFromTheOrigin(double pitch) {
        lookAt(1e6);
        sitting.run(new Populating.Place(Template.model("@builtin::meshes.house"), "default", ground(1e6 + 12, 0), 90));
        Vector3d start = place(1e6, 0);
        sitting.run(Sitting.putUnder(sitting.idOf("cube"), sitting.idOf("house")));
        editor.viewer.turn(0, -180);
        editor.viewer.turn(0, 89 + pitch);
        editor.viewer.moveTo(new Vector3d(start).fma(-20, editor.viewer.forward()));
        editor.settle();

        Vector3d grip = onAxis(start, 0, ARM);
        drag(grip, new Vector3d(grip).add(2, 0, 0));
        assertThat(selected().position().distance(start.add(2, 0, 0))).isLessThan(0.01);

        tools.use(Options.Handles.TURN);
        Vector3d spoke = onAxis(start, 0, 84).sub(start);
        drag(new Vector3d(spoke).add(start), spoke.rotateY(Math.PI / 2).add(start));
        Vector3d ahead = selected().rotation().transform(new Vector3d(0, 0, 1));
        // Seen from its edge, a ring turns only as far as the pointer goes along it.
        assertThat(ahead.x).isGreaterThan(pitch > 45 ? 0.999 : 0.2);
        assertThat(ahead.y).isCloseTo(0, within(1e-6));
        sitting.checkWorld();
    }

    private List<Stamp.Point> road() {
        return ((Stamp.Road) editor.selection.stamp().stamp()).points();
    }

    private void lookAt(double x) {
        editor.viewer.turn(20 - editor.viewer.yaw(), 0);
        editor.viewer.moveTo(new Vector3d(x - 15, 25, -40));
        editor.settle();
    }

    /** Returns the middle of a new cube, which is selected. */
    private Vector3d place(double x, double z) {
        sitting.run(new Populating.Place(CUBE, "default", ground(x, z), 0));
        editor.settle();
        return selected().position();
    }

    private Transform selected() {
        return editor.selection.nodes().get(0).world();
    }

    private Vector3d ground(double x, double z) {
        return new Vector3d(x, editor.map.floorAt(x, z), z);
    }

    private Vector3d onAxis(Vector3d middle, int axis, double points) {
        return new Vector3d()
                .setComponent(axis, points * tools.lens().metresPerPoint(middle))
                .add(middle);
    }

    private Pointer at(Vector3d place) {
        Vector2d point = tools.lens().project(place);
        return new Pointer(point.x, point.y, false, false);
    }

    private void drag(Vector3d from, Vector3d to) {
        drag(at(from), at(to));
    }

    private void drag(Pointer from, Pointer to) {
        tools.tool().press(from);
        tools.tool().drag(to);
        tools.tool().release(to);
        editor.settle();
    }
}
