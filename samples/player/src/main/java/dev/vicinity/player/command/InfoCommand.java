package dev.vicinity.player.command;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.vicinity.WorldFile;
import dev.vicinity.info.Config;
import dev.vicinity.info.WorldArt;
import dev.vicinity.info.WorldInfo;
import dev.vicinity.internal.file.Pictures;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.io.Target;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vicinity info}. */
@CommandLine.Command(name = "info", description = "Tells what a world file holds, and checks it.", sortOptions = false)
public final class InfoCommand extends Subcommand {
    private static final int ASSETS_SHOWN = 20;

    @Parameters(index = "0", paramLabel = "WORLD", description = "A world file.")
    private Path world = Path.of("");

    @Option(names = "--verify", description = "Check every checksum, the manifest, the content hash and the art.")
    private boolean verify;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "The folder that holds the art (the world's own, or else the working one).")
    private @Nullable Path project;

    @Option(names = "--no-art", description = "Neither weigh nor check the art, which loads each model.")
    private boolean noArt;

    @Option(names = "--map", paramLabel = "FILE", description = "Draw the density of entities as a PNG.")
    private @Nullable Path map;

    @Option(names = "--force", description = "Let --map replace a file that is not an earlier map.")
    private boolean force;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    public InfoCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException {
        require(Files.exists(world), "there is no file " + world);
        if (map != null) {
            Target target = new Target("--map", map);
            require(map.toString().toLowerCase(Locale.ROOT).endsWith(".png"), "--map: " + map + " must end in .png");
            target.checkPlace(List.of(world), problem -> require(false, problem));
            if (!force) {
                target.checkReplaceable(Pictures.MAP::check);
            }
        }
        require(project == null || Files.isDirectory(project), "--project: there is no folder " + project);
        List<Path> folders = (project == null ? Stream.of(world.resolveSibling(""), Path.of("")) : Stream.of(project))
                .map(folder -> folder.toAbsolutePath().normalize())
                .distinct()
                .toList();
        ProjectSearch assets = new ProjectSearch(folders);
        try (WorldFile file = new WorldFile(world)) {
            WorldInfo info = read(file, assets);
            WorldArt art = info.art();
            Path folder = project == null && art != null ? assets.project(art.missing()) : folders.get(0);
            if (json) {
                printJson(info, folder);
            } else {
                describe(info);
                if (art != null) {
                    describe(art, folder);
                }
                judge(info);
            }
            if (!info.faults().isEmpty()) {
                console.say("vicinity: " + world + " is damaged: "
                        + count(info.faults().size(), "fault", "faults"));
            }
            boolean artFails = art != null && complain(art, folder, folders);
            if (map != null) {
                file.writeMap(map, force);
            }
            return info.faults().isEmpty() && !artFails ? 0 : 1;
        }
    }

    private WorldInfo read(WorldFile file, ProjectSearch assets) throws IOException {
        if (noArt) {
            return verify ? file.verify() : file.info();
        }
        return verify ? file.verify(assets) : file.info(assets);
    }

    /** Returns whether the art fails the check. Files that are missing from what may be no project at all do not. */
    private boolean complain(WorldArt art, @Nullable Path folder, List<Path> searched) {
        int problems = art.missing().size() + art.unusable().size();
        if (folder == null && !art.missing().isEmpty()) {
            console.say("vicinity: none of the world's art is in "
                    + searched.stream().map(Path::toString).collect(Collectors.joining(" or "))
                    + ": name its folder with --project");
        } else if (problems > 0) {
            console.say("vicinity: " + count(problems, "art file is", "art files are") + " missing or unusable"
                    + (verify ? "" : ", and not weighed: --verify names each"));
        }
        return verify && (!art.unusable().isEmpty() || (folder != null && problems > 0));
    }

    private void printJson(WorldInfo info, @Nullable Path folder) {
        Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        JsonObject object = gson.toJsonTree(info).getAsJsonObject();
        if (folder != null && info.art() != null) {
            object.getAsJsonObject("art").addProperty("project", folder.toString());
        }
        print(gson.toJson(object));
    }

    private void describe(WorldInfo info) {
        Config.GridOrigin origin = info.gridOrigin();
        print(world + ": " + count(info.bytes(), "byte", "bytes") + ", cells of " + Values.describe(info.cellSize())
                + " m"
                + (origin.x() == 0 && origin.z() == 0
                        ? ""
                        : " from x = " + Values.describe(origin.x()) + ", z = " + Values.describe(origin.z())));
        print("contentHash " + info.contentHash());
        info.ancestors().forEach(hash -> print("   ancestor " + plain(hash)));
        table("layer", "cells", "groups", "entities", "bytes", "proxies");
        info.layers().forEach(layer -> totals(Values.describe(layer.name()) + settings(layer), layer.totals()));
        totals("in all", info.totals());
        WorldInfo.Stamps stamps = info.stamps();
        if (stamps.flattens() + stamps.roads() + stamps.holes() > 0) {
            table("", "flattens", "roads", "holes");
            row("stamps", stamps.flattens(), stamps.roads(), stamps.holes());
        }
        table("heaviest cells", "groups", "entities", "bytes");
        info.heaviestCells()
                .forEach(cell -> row(
                        cell.key() + " of " + Values.describe(cell.layer()),
                        cell.groups(),
                        cell.entities(),
                        cell.bytes()));
        table("assets", "uses");
        info.assets().stream().limit(ASSETS_SHOWN).forEach(asset -> row(plain(asset.name()), asset.uses()));
        if (info.assets().size() > ASSETS_SHOWN) {
            print("and " + (info.assets().size() - ASSETS_SHOWN) + " more, which --json lists");
        }
    }

    private void describe(WorldArt art, @Nullable Path folder) {
        print("");
        print("art: " + count(art.bytes(), "byte", "bytes") + " decoded, " + count(art.models(), "model", "models")
                + (folder == null ? "" : ", from " + folder));
        if (art.bytes() > 0) {
            table("heaviest art files", "bytes");
            art.heaviestFiles().forEach(file -> row(plain(file.name()), file.bytes()));
        }
        if (!art.heaviestCells().isEmpty()) {
            table("cells with the most art, and the heaviest file of each", "bytes");
            art.heaviestCells()
                    .forEach(cell -> row(
                            cell.key() + " of " + Values.describe(cell.layer()) + ": "
                                    + plain(cell.heaviestFiles().get(0).name()),
                            cell.bytes()));
        }
    }

    private void judge(WorldInfo info) {
        if (verify || !info.faults().isEmpty()) {
            print("");
            info.faults().forEach(fault -> print("damaged: " + fault));
        }
        if (verify && info.faults().isEmpty()) {
            print("verified: every checksum, the manifest and the content hash");
        }
        WorldArt art = info.art();
        if (verify && art != null) {
            art.missing().forEach(file -> print("missing: " + withItsUse(file)));
            art.unusable().forEach(file -> print("unusable: " + withItsUse(file) + ": " + plain(file.reason())));
            art.leftToTheGame().forEach(name -> print("not a file, so left to the game: " + withItsUse(name)));
        }
    }

    private static String withItsUse(WorldArt.Problem problem) {
        return plain(problem.name())
                + (problem.neededBy() == null ? ", used in " : ", needed by " + plain(problem.neededBy()) + " in ")
                + (problem.key() == null ? "the proxies" : "cell " + problem.key()) + " of layer "
                + Values.describe(problem.layer());
    }

    /** A name in a world file must not start a line of its own, or steer the terminal. */
    static String plain(String name) {
        return name.replaceAll("\\p{Cc}", "?");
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
        print(columns.map("%13s "::formatted).collect(Collectors.joining()) + " " + label);
    }
}
