package dev.vicinity.benchmarks.crowd;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.ground.Ground;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.LuaLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** What walking agents cost, against entities that a script moves. */
public final class AgentsProbe {
    private static final int WALKERS = 500;
    private static final int FRAMES = 120;

    /** Its arguments are "script", "lanes" or "town", and the number of walkers. */
    private static final String LEVEL = """
            local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
            local kind, count = engine.args[1], tonumber(engine.args[2])
            math.randomseed(1)
            entity.spawn("Ground").component.add("TerrainStream", { noise = { amplitude = 10, wavelength = 300 } })
            streaming.addSource({ loadRadius = 150 })

            local houses = {}
            for i = 0, kind == "town" and 63 or -1 do
              houses[i + 1] = { onGround = true, position = { i % 8 * 25 - 87.5, 2, math.floor(i / 8) * 25 - 87.5 },
                components = { Collider = { size = { 10, 8, 10 } } } }
            end
            streaming.add(houses)

            local function inAStreet()
              local along, across = math.random() * 200 - 100, math.random(-4, 4) * 25 + math.random() * 10 - 5
              return math.random() < 0.5 and { x = along, z = across } or { x = across, z = along }
            end

            component.define("Walker", {
              fields = { speed = 3 },
              update = kind == "script" and function(self, dt)
                local at = self.entity.position
                if at.x * self.speed > 300 then self.speed = -self.speed end
                self.entity.position = { x = at.x + self.speed * dt, y = at.y, z = at.z }
              end or nil,
              arrived = function(self)
                local at = self.entity.position
                self.entity.component.get("NavAgent").target = kind == "town" and inAStreet() or { x = -at.x, z = at.z }
              end,
            })

            local walkers = {}
            for i = 1, count do
              local lane = i % 100 * 2 - 100
              local start = kind == "town" and inAStreet() or { x = -100 + 10 * math.floor(i / 100), z = lane }
              walkers[i] = entity.spawn({ onGround = true, position = start, components = { Walker = {} } })
              if kind ~= "script" then
                walkers[i].component.add("NavAgent", { target = kind == "town" and inAStreet() or { x = 100, z = lane } })
              end
            end
            streaming.flush()

            -- Their mean speed over a frame.
            function pace(dt)
              local before, sum = {}, 0
              for i, walker in ipairs(walkers) do before[i] = walker.position end
              engine.step(1, dt)
              for i, walker in ipairs(walkers) do
                sum = sum + math.sqrt((walker.position.x - before[i].x) ^ 2 + (walker.position.z - before[i].z) ^ 2)
              end
              return sum / count / dt
            end
            """;

    private static final class Walkers implements AutoCloseable {
        private final String kind;
        private final Vicinity world = new Vicinity(Models.ASSETS);
        private final LuaLevel level;

        Walkers(Path script, String kind) {
            this.kind = kind;
            level = new LuaLevel(
                    world,
                    new LevelOptions(requireNonNull(script.getParent()))
                            .arguments(List.of(kind, String.valueOf(WALKERS))));
            Ground.of(world).terrain().setDrawn(false);
            level.run(script, Duration.ZERO);
        }

        Figures time(Figures into) {
            long began = Stopwatch.threadNanos();
            for (int frame = 0; frame < FRAMES; frame++) {
                world.update(Way.FRAME_SECONDS);
            }
            into.put(kind, (double) (Stopwatch.threadNanos() - began) / FRAMES);
            double pace = Double.parseDouble(level.evaluate("pace(" + Way.FRAME_SECONDS + ")"));
            if (pace < 2.5 || world.errorCount() > 0) {
                throw new IllegalStateException("the walkers of \"" + kind + "\" made " + pace + " m/s, not 3");
            }
            return into;
        }

        @Override
        public void close() {
            level.close();
            world.close();
        }
    }

    private AgentsProbe() {}

    public static Figures frames(Scale scale, Path folder) throws IOException {
        Path script = Files.writeString(folder.toAbsolutePath().resolve("walkers.lua"), LEVEL);
        try (Walkers scripted = new Walkers(script, "script");
                Walkers lanes = new Walkers(script, "lanes");
                Walkers town = new Walkers(script, "town")) {
            return Figures.median(Meters.shortRounds(scale, () -> town.time(lanes.time(scripted.time(new Figures())))))
                    .put("walkers", WALKERS);
        }
    }
}
