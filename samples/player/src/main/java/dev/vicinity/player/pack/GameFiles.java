package dev.vicinity.player.pack;

import dev.vicinity.player.level.Launch;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a project that its game needs, by their names from its folder, or else why it cannot be packed. Those that are {@code baked} lie elsewhere. */
public record GameFiles(
        Path folder,
        List<String> names,
        Map<String, Path> baked,
        List<String> problems,
        @Nullable RuntimeException failure) {
    public static GameFiles find(Launch launch, PackSettings settings, BakedMaps maps)
            throws IOException, InterruptedException {
        Project project = new Project(launch.project(), settings.exclude());
        String script = project.nameOf(launch.script());
        if (project.find(script) == null || project.excludes(script)) {
            throw new InputException(
                    launch.script() + " is excluded, or leads out of the project folder " + project.root());
        }
        try (Needs needs = new Needs(project)) {
            needs.add(script);
            if (Kind.of(script) != Kind.SCRIPT) {
                needs.followScript(script);
            }
            needs.add(project.nameOf(launch.tuningFile()));
            for (String glob : settings.include()) {
                List<String> names = Stream.concat(
                                Stream.ofNullable(project.find(glob)), project.matching(project.glob(glob)).stream())
                        .toList();
                if (names.stream().allMatch(project::neverPacks)) {
                    throw new InputException("nothing can be included as " + Values.describe(glob) + ": "
                            + (names.isEmpty()
                                    ? "there is no such file in " + project.root()
                                    : "saves, repositories and packed games are never packed"));
                }
                names.forEach(needs::add);
            }
            RuntimeException failure = TrialRun.of(launch, project, needs, maps);
            return new GameFiles(
                    project.root(), List.copyOf(needs.files()), maps.filesByName(), needs.problems(), failure);
        }
    }

    Path source(String name) {
        return baked.getOrDefault(name, folder.resolve(name));
    }
}
