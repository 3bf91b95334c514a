package dev.vicinity.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.app.FlyCamAppState;
import com.jme3.app.SimpleApplication;
import com.jme3.input.KeyInput;
import com.jme3.input.MouseInput;
import com.jme3.input.RawInputListener;
import com.jme3.input.RawInputListenerAdapter;
import com.jme3.input.dummy.DummyKeyInput;
import com.jme3.input.dummy.DummyMouseInput;
import com.jme3.input.event.InputEvent;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.ViewPort;
import com.jme3.system.AppSettings;
import com.jme3.system.NanoTimer;
import com.jme3.system.NullContext;
import com.jme3.system.NullRenderer;
import com.simsilica.lemur.GuiGlobals;
import com.simsilica.lemur.Label;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.TextField;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.internal.draw.PlainText;
import dev.vicinity.inspector.internal.widget.Canvas;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/** A game with a FlyByCamera and no window, whose frames and devices the test drives. */
final class Game extends SimpleApplication {
    /** What a raw listener that was there before the panel has heard, apart from the mouse's moves. */
    final List<String> heard = new ArrayList<>();

    final TuningPanel panel;

    private final Queue<InputEvent> events = new ArrayDeque<>();
    private final Vicinity world;
    private RawInputListener keyListener;
    private RawInputListener mouseListener;
    private int mouseX;
    private int mouseY;

    Game(Vicinity world) throws ReflectiveOperationException {
        super(new FlyCamAppState());
        Field lemur = GuiGlobals.class.getDeclaredField("instance");
        lemur.setAccessible(true);
        lemur.set(null, null);
        this.world = world;
        settings = new AppSettings(true);
        settings.setResolution(1280, 720);
        settings.setAudioRenderer(null);
        context = new Devices();
        context.setSettings(settings);
        setTimer(new NanoTimer() {
            @Override
            public float getTimePerFrame() {
                return 1f / 60;
            }
        });
        initialize();
        panel = new TuningPanel(world);
        stateManager.attach(panel);
        frames();
    }

    @Override
    public void simpleInitApp() {
        inputManager.addRawInputListener(new RawInputListenerAdapter() {
            @Override
            public void onKeyEvent(KeyInputEvent event) {
                heard.add("key " + event.getKeyCode() + (event.isPressed() ? " down" : " up"));
            }

            @Override
            public void onMouseButtonEvent(MouseButtonEvent event) {
                heard.add(event.isPressed() ? "press" : "release");
            }

            @Override
            public void onMouseMotionEvent(MouseMotionEvent event) {
                if (event.getDeltaWheel() != 0) {
                    heard.add("wheel");
                }
            }
        });
    }

    @Override
    public void simpleUpdate(float tpf) {
        world.step(tpf);
    }

    void frames() {
        update();
        update();
    }

    /** With no input, the panel reads the world eight times a second. */
    void framesUntilRefreshed() {
        for (int frame = 0; frame < 8; frame++) {
            update();
        }
    }

    Game open() {
        panel.setOpen(true);
        frames();
        return this;
    }

    void moveTo(int x, int y) {
        send(new MouseMotionEvent(x, y, x - mouseX, y - mouseY, 0, 0));
        mouseX = x;
        mouseY = y;
    }

    void moveTo(Panel widget, double fraction) {
        Vector3f corner = widget.getWorldTranslation();
        moveTo((int) (corner.x + fraction * widget.getSize().x), (int) (corner.y - widget.getSize().y / 2));
    }

    void button(int button, boolean pressed) {
        send(new MouseButtonEvent(button, pressed, mouseX, mouseY));
    }

    void wheel(int notches) {
        send(new MouseMotionEvent(mouseX, mouseY, 0, 0, 0, 120 * notches));
    }

    void click() {
        button(MouseInput.BUTTON_LEFT, true);
        button(MouseInput.BUTTON_LEFT, false);
    }

    void click(Panel widget) {
        moveTo(widget, 0.5);
        click();
    }

    void click(String text) {
        assertThat(texts()).contains(text);
        click(all(Label.class).stream()
                .filter(label -> label.getText().equals(text))
                .findFirst()
                .orElseThrow());
    }

    /** Puts the mouse so many pixels right of and above the map's middle. */
    void moveOnTheMap(int right, int up) {
        Canvas map = all(Canvas.class).stream()
                .max(Comparator.comparingDouble(each -> each.getSize().y))
                .orElseThrow();
        Vector3f corner = map.getWorldTranslation();
        moveTo((int) (corner.x + map.getSize().x / 2) + right, (int) (corner.y - map.getSize().y / 2) + up);
    }

    void withControl(int code) {
        key(KeyInput.KEY_LCONTROL, true);
        tap(code);
        key(KeyInput.KEY_LCONTROL, false);
    }

    void run(double seconds) {
        for (int frame = 0; frame < 60 * seconds; frame++) {
            update();
        }
    }

    void key(int code, boolean pressed) {
        send(new KeyInputEvent(code, '\0', pressed, false));
    }

    void tap(int code) {
        key(code, true);
        key(code, false);
    }

    void enter(String text) {
        type(text);
        tap(KeyInput.KEY_RETURN);
    }

    void type(String text) {
        text.chars().forEach(letter -> {
            send(new KeyInputEvent(KeyInput.KEY_UNKNOWN, (char) letter, true, false));
            send(new KeyInputEvent(KeyInput.KEY_UNKNOWN, (char) letter, false, false));
        });
    }

    /** The panel's widgets of a kind, from the top of the window down. */
    <T extends Panel> List<T> all(Class<T> kind) {
        ViewPort view = renderManager.getPostView("tuning panel");
        List<T> found = new ArrayList<>();
        view.getScenes().get(0).depthFirstTraversal(each -> {
            if (kind.isInstance(each)) {
                found.add(kind.cast(each));
            }
        });
        found.sort(Comparator.comparingDouble(widget -> -widget.getWorldTranslation().y));
        return found;
    }

    List<String> texts() {
        return Stream.concat(
                        all(Label.class).stream().map(Label::getText),
                        all(TextField.class).stream().map(TextField::getText))
                .map(text -> PlainText.unescaped(text).replaceAll("[\\n\\h]", " "))
                .toList();
    }

    private void send(InputEvent event) {
        event.setTime(System.nanoTime());
        events.add(event);
        frames();
    }

    private final class Devices extends NullContext {
        private final KeyInput keys = new DummyKeyInput() {
            @Override
            public void setInputListener(RawInputListener listener) {
                keyListener = listener;
            }

            @Override
            public void update() {
                InputEvent event = events.poll();
                if (event instanceof KeyInputEvent key) {
                    keyListener.onKeyEvent(key);
                } else if (event instanceof MouseButtonEvent button) {
                    mouseListener.onMouseButtonEvent(button);
                } else if (event instanceof MouseMotionEvent motion) {
                    mouseListener.onMouseMotionEvent(motion);
                }
            }
        };

        private final MouseInput mouse = new DummyMouseInput() {
            @Override
            public void setInputListener(RawInputListener listener) {
                boolean greets = mouseListener != null;
                mouseListener = listener;
                if (greets) {
                    // As GLFW's does.
                    listener.onMouseMotionEvent(new MouseMotionEvent(mouseX, mouseY, 0, 0, 0, 0));
                }
            }
        };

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
    }
}
