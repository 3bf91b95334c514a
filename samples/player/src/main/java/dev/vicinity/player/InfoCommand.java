package dev.vicinity.player;

import com.google.gson.GsonBuilder;
import dev.vicinity.WorldFile;
import dev.vicinity.info.WorldInfo;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vicinity info}. */
@CommandLine.Command(name = "info", description = "Tells what a world file holds, and checks it.", sortOptions = false)
final class InfoCommand extends Subcommand {
    private static final int ASSETS_SHOWN = 20;

    @Parameters(index = "0", paramLabel = "WORLD", description = "A world file.")
    private Path world = Path.of("");

    @Option(names = "--verify", description = "Check every checksum, the manifest and the content hash.")
    private boolean verify;

    @Option(names = "--map", paramLabel = "FILE", description = "Draw the density of entities as a PNG.")
    private @Nullable Path map;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    InfoCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException {
        require(Files.exists(world), "there is no file " + world);
        if (map != null) {
            requireWritable("--map", map);
            require(map.toString().toLowerCase(Locale.ROOT).endsWith(".png"), "--map: " + map + " must end in .png");
        }
        try (WorldFile file = new WorldFile(world)) {
            WorldInfo info = verify ? file.verify() : file.info();
            if (json) {
                print(new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(info));
            } else {
                describe(info);
            }
            if (!info.faults().isEmpty()) {
                console.say("vicinity: " + world + " is damaged: "
                        + count(info.faults().size(), "fault", "faults"));
            }
            if (map != null) {
                file.writeMap(map);
            }
            return info.faults().isEmpty() ? 0 : 1;
        }
    }

    private void describe(WorldInfo info) {
        print(world + ": " + count(info.bytes(), "byte", "bytes") + ", cells of " + Values.describe(info.cellSize())
                + " m");
        print("contentHash " + info.contentHash());
        table("layer", "cells", "groups", "entities", "bytes", "proxies");
        info.layers().forEach(layer -> totals(Values.describe(layer.name()) + settings(layer), layer.totals()));
        totals("in all", info.totals());
        table("heaviest cells", "groups", "entities", "bytes");
        info.heaviestCells()
                .forEach(cell -> row(
                        cell.key() + " of " + Values.describe(cell.layer()),
                        cell.groups(),
                        cell.entities(),
                        cell.bytes()));
        table("assets", "uses");
        info.assets().stream().limit(ASSETS_SHOWN).forEach(asset -> row(asset.name(), asset.uses()));
        if (info.assets().size() > ASSETS_SHOWN) {
            print("and " + (info.assets().size() - ASSETS_SHOWN) + " more, which --json lists");
        }
        if (verify || !info.faults().isEmpty()) {
            print("");
            info.faults().forEach(fault -> print("damaged: " + fault));
        }
        if (verify && info.faults().isEmpty()) {
            print("verified: every checksum, the manifest and the content hash");
        }
    }

    private static String settings(WorldInfo.Layer layer) {
        return (layer.enabled() ? "" : ", off")
                + (layer.loadRadius() == null ? "" : ", loadRadius " + Values.describe(layer.loadRadius()))
                + (layer.unloadRadius() == null ? "" : ", unloadRadius " + Values.describe(layer.unloadRadius()));
    }

    private void totals(String label, WorldInfo.Totals totals) {
        row(label, totals.cells(), totals.groups(), totals.entities(), totals.bytes(), totals.proxies());
    }

    private void table(String label, String... columns) {
        print("");
        line(label, Arrays.stream(columns));
    }

    private void row(String label, long... numbers) {
        line(label, Arrays.stream(numbers).mapToObj(number -> String.format(Locale.ROOT, "%,d", number)));
    }

    /** The label comes last, so that a long one leaves the columns in line. */
    private void line(String label, Stream<String> columns) {
        print(columns.map("%11s "::formatted).collect(Collectors.joining()) + " " + label);
    }
}
