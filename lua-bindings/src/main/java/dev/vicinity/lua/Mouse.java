package dev.vicinity.lua;

import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.LuaModule;
import dev.vicinity.lua.binding.Read;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Vector3d;
import org.luaj.vm2.LuaValue;

/** The mouse's part of the global {@code input}. Pixels count from the window's top left corner. */
final class Mouse implements LuaModule {
    /** In the order of jME's numbers for them. */
    private static final List<String> BUTTONS = List.of("left", "right", "middle");

    /** A press that moves further, in pixels, is a drag and no click. */
    private static final double CLICK_SLACK = 6;

    private record Click(double x, double y, String button) {}

    public record State(
            double x, double y, double dx, double dy, double wheel, boolean left, boolean right, boolean middle) {}

    private final View view;
    private final boolean[] down = new boolean[BUTTONS.size()];

    /** For each button, how far the pointer has gone since it was pressed. */
    private final double[] dragged = new double[BUTTONS.size()];

    /** Across, down and the wheel: since the frame began, and between the last frame and this. */
    private final Vector3d moving = new Vector3d();

    private final Vector3d moved = new Vector3d();
    private final List<Click> clicking = new ArrayList<>();
    private List<Click> clicks = List.of();
    private boolean placed;
    private double x;
    private double y;

    Mouse(View view) {
        this.view = view;
    }

    @Override
    public void install(Context context) {
        context.world.onUpdate(dt -> {
            moved.set(moving);
            moving.zero();
            clicks = clicking.isEmpty() ? List.of() : List.copyOf(clicking);
            clicking.clear();
        });
        new Functions("input", context.sandbox.globals().get("input").checktable())
                .query(
                        "mouse",
                        0,
                        call -> context.toLua(
                                new State(x(), y(), moved.x, moved.y, moved.z, down[0], down[1], down[2])))
                .query(
                        "onClick",
                        1,
                        call -> onClick(context, call.get("fn", function -> new Callback(context, function))))
                .action("setDefaultControls", 1, call -> view.setDefaultControls(call.get("on", Read::flag)));
    }

    /** In the middle until it has moved. */
    double x() {
        return placed ? x : view.eye().width() / 2.0;
    }

    double y() {
        return placed ? y : view.eye().height() / 2.0;
    }

    void moved(double toX, double toY, double wheel) {
        double dx = placed ? toX - x : 0;
        double dy = placed ? toY - y : 0;
        moving.add(dx, dy, wheel);
        Arrays.setAll(dragged, button -> dragged[button] + Math.hypot(dx, dy));
        placed = true;
        x = toX;
        y = toY;
    }

    void buttonChanged(int button, boolean isDown) {
        if (button < 0 || button >= down.length || down[button] == isDown) {
            return;
        }
        down[button] = isDown;
        if (!isDown && dragged[button] <= CLICK_SLACK) {
            clicking.add(new Click(x(), y(), BUTTONS.get(button)));
        }
        dragged[button] = 0;
    }

    private LuaValue onClick(Context context, Callback callback) {
        AtomicBoolean cancelled = new AtomicBoolean();
        Runnable cancel = context.world.onUpdate(dt -> {
            for (int i = 0; i < clicks.size() && !cancelled.get(); i++) {
                Click click = clicks.get(i);
                callback.call(LuaValue.varargsOf(
                        LuaValue.valueOf(click.x()), LuaValue.valueOf(click.y()), LuaValue.valueOf(click.button())));
            }
        });
        return Callback.canceller(() -> {
            cancelled.set(true);
            cancel.run();
        });
    }
}
