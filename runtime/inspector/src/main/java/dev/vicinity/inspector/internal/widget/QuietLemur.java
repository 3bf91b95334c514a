package dev.vicinity.inspector.internal.widget;

import com.jme3.app.Application;
import com.simsilica.lemur.GuiGlobals;
import com.simsilica.lemur.event.KeyListener;

/**
 * Lemur's globals for a game that has none. The usual ones attach six states that run for ever, take the cursor from a
 * FlyByCamera and reorder the main viewport's queues. The panel routes its own input, and needs none of that.
 */
public final class QuietLemur extends GuiGlobals {
    private QuietLemur(Application application) {
        super(application);
    }

    public static void installIfThereIsNone(Application application) {
        if (getInstance() == null) {
            setInstance(new QuietLemur(application));
        }
    }

    @Override
    protected boolean isHeadless(Application application) {
        return true;
    }

    @Override
    protected void logBuildInfo() {}

    @Override
    public void addKeyListener(KeyListener listener) {}

    @Override
    public void removeKeyListener(KeyListener listener) {}
}
