package dev.vicinity.editor.internal.screen;

import dev.vicinity.editor.internal.page.AddPage;
import dev.vicinity.editor.internal.page.FindPage;
import dev.vicinity.editor.internal.page.GroundPage;
import dev.vicinity.editor.internal.page.LayersPage;
import dev.vicinity.editor.internal.page.PartitionMap;
import dev.vicinity.editor.internal.page.PartitionPage;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Playtest;
import dev.vicinity.editor.internal.tool.Options;
import dev.vicinity.editor.internal.tool.Toolbox;
import java.io.UncheckedIOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** All that the window shows which outlives its widgets, since those are built anew for each size. */
public final class Desk {
    enum Tab {
        ADD,
        GROUND,
        FIND,
        VIEW
    }

    public final Editor editor;
    public final Toolbox tools;
    final AddPage add;
    final GroundPage ground;
    final FindPage find;
    final LayersPage layers;
    final PartitionMap map;
    final PartitionPage partition;
    final Flying flying;
    Tab tab = Tab.ADD;
    boolean showsPartition;

    /** What is in front of the window, besides the editor's own questions. */
    @Nullable
    Popup popup;

    final Desktop desktop;

    private final Playtest.Launcher launcher;

    public Desk(Editor editor, Playtest.Launcher launcher, Desktop desktop) {
        this.desktop = desktop;
        this.editor = editor;
        this.launcher = launcher;
        tools = new Toolbox(editor);
        add = new AddPage(tools);
        ground = new GroundPage(tools);
        find = new FindPage(tools);
        layers = new LayersPage(editor);
        map = new PartitionMap(editor);
        partition = new PartitionPage(tools, map);
        flying = new Flying(tools);
    }

    /** Runs what the user has asked for. Whatever goes wrong is said, and does not end the editor. */
    public void run(Runnable action) {
        try {
            action.run();
        } catch (IllegalArgumentException | UncheckedIOException e) {
            editor.messages.warn("Not done: " + e.getMessage());
        } catch (RuntimeException e) {
            Logger.getLogger("dev.vicinity").log(Level.SEVERE, "a fault in the editor", e);
            editor.messages.warn("A fault in the editor, which has kept your work: " + e);
        }
    }

    void playOrStop() {
        if (editor.playtest.isRunning()) {
            editor.playtest.stop();
        } else {
            editor.playtest.start(launcher, editor.viewer.pose());
        }
    }

    void togglePartition() {
        tools.putAway();
        showsPartition = !showsPartition;
    }

    void use(Options.Handles handles) {
        tools.use(handles);
        showsPartition = false;
    }
}
