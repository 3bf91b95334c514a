package dev.vicinity.benchmarks.way;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.input.KeyInput;
import com.jme3.input.MouseInput;
import com.jme3.input.dummy.DummyKeyInput;
import com.jme3.input.dummy.DummyMouseInput;
import com.jme3.renderer.Renderer;
import com.jme3.system.AppSettings;
import com.jme3.system.NanoTimer;
import com.jme3.system.NullContext;
import com.jme3.system.NullRenderer;
import com.jme3.system.Timer;
import dev.vicinity.benchmarks.content.Models;
import java.lang.reflect.Type;

/** A jME application with no window, whose frames the caller runs. It does all but talk to a graphics card. */
public final class HeadlessApplication extends SimpleApplication {
    public HeadlessApplication() {
        this(new DummyMouseInput());
    }

    public HeadlessApplication(MouseInput mouse) {
        super(new AppState[0]);
        settings = new AppSettings(true);
        settings.setResolution(1280, 720);
        settings.setAudioRenderer(null);
        assetManager = Models.ASSETS;
        context = new Devices(mouse);
        context.setSettings(settings);
        initialize();
    }

    @Override
    public void simpleInitApp() {}

    private static final class Devices extends NullContext {
        private final KeyInput keys = new DummyKeyInput();
        private final MouseInput mouse;

        Devices(MouseInput mouse) {
            this.mouse = mouse;
        }

        @Override
        public Type getType() {
            return Type.Display;
        }

        @Override
        public KeyInput getKeyInput() {
            return keys;
        }

        @Override
        public MouseInput getMouseInput() {
            return mouse;
        }

        @Override
        public Renderer getRenderer() {
            return new NullRenderer();
        }

        @Override
        public Timer getTimer() {
            return new NanoTimer() {
                @Override
                public float getTimePerFrame() {
                    return (float) Way.FRAME_SECONDS;
                }
            };
        }
    }
}
