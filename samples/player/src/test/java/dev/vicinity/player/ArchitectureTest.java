package dev.vicinity.player;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.player.pack.JavaRuntime;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

@Tag("slow")
class ArchitectureTest {
    private static final long MOST_FILES = 30;
    private static final String STREAM = "dev.vicinity.internal.stream";
    private static final List<String> STREAM_ORDER = List.of(
            "port",
            "cell",
            "work",
            "source",
            "paging",
            "farfield",
            "config",
            "aim",
            "memory",
            "move",
            "keys",
            "procgen",
            "avoid",
            "area",
            "needs",
            "edit",
            "agenda",
            "persist",
            "overlay",
            "bake",
            "patch",
            "save",
            "report",
            "step");
    private static final Set<String> USING_LUAJ_STORAGE = Set.of("tableOf", "listOf", "sort", "hashset");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.vicinity");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noPackageHasMoreThanThirtyFiles() {
        Map<String, Long> files = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));
        // One file of each is its package-info.
        assertThat(files)
                .isNotEmpty()
                .allSatisfy((name, count) -> assertThat(count + 1).as(name).isLessThanOrEqualTo(MOST_FILES));
    }

    @Test
    void eachPackageOfStreamingUsesOnlyThoseBeforeIt() {
        assertThat(PRODUCT.getPackage(STREAM).getSubpackages())
                .extracting(JavaPackage::getRelativeName)
                .containsExactlyInAnyOrderElementsOf(STREAM_ORDER);
        for (int i = 0; i < STREAM_ORDER.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(STREAM + "." + STREAM_ORDER.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(STREAM_ORDER.stream()
                            .skip(i + 1)
                            .map(name -> STREAM + "." + name)
                            .toArray(String[]::new))
                    .check(PRODUCT);
        }
    }

    @Test
    void aCellGuardsItsOwnState() {
        fields().that()
                .areDeclaredIn(Cell.class)
                .or()
                .areDeclaredIn(ProxySlot.class)
                .should()
                .bePrivate()
                .check(PRODUCT);
        fields().that()
                .areDeclaredInClassesThat()
                .resideInAPackage(STREAM + "..")
                .and()
                .arePublic()
                .should()
                .beFinal()
                .check(PRODUCT);
    }

    @Test
    void theRuntimeKnowsNothingOfLua() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.vicinity",
                        "dev.vicinity.record..",
                        "dev.vicinity.option..",
                        "dev.vicinity.info..",
                        "dev.vicinity.patch..",
                        "dev.vicinity.presenter..",
                        "dev.vicinity.contract..",
                        "dev.vicinity.inspector..",
                        "dev.vicinity.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.luaj..", "dev.vicinity.lua..")
                .check(PRODUCT);
    }

    @Test
    void theEditorUsesOnlyThePublicApiOfTheKernelAndTheGround() {
        noClasses()
                .that()
                .resideInAPackage("dev.vicinity.editor..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.vicinity.internal..", "dev.vicinity.ground.internal..", "dev.vicinity.lua..")
                .check(PRODUCT);
    }

    @Test
    void everyLuaTableIsAScriptTable() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(ScriptTable.class)
                .should()
                .accessTargetWhere(describe("makes or uses the storage of LuaJ's table", ArchitectureTest::usesStorage))
                .check(PRODUCT);
    }

    @Test
    void aPackedGamesRuntimeHasEveryModuleThatTheProductUses() {
        Set<String> linked =
                Configuration.empty()
                        .resolve(ModuleFinder.ofSystem(), ModuleFinder.of(), JavaRuntime.MODULES)
                        .modules()
                        .stream()
                        .flatMap(module -> module.reference().descriptor().packages().stream())
                        .collect(Collectors.toSet());
        Set<String> ofTheJdk = ModuleFinder.ofSystem().findAll().stream()
                .flatMap(module -> module.descriptor().packages().stream())
                .collect(Collectors.toSet());
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.getPackageName().startsWith("dev.vicinity.benchmarks"))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(dependency -> dependency.getTargetClass().getPackageName())
                        .filter(ofTheJdk::contains)
                        .distinct())
                .isNotEmpty()
                .isSubsetOf(linked);
    }

    private static boolean usesStorage(JavaAccess<?> access) {
        return access.getName().equals("<init>")
                ? access.getTargetOwner().isEquivalentTo(LuaTable.class)
                : access.getTargetOwner().isAssignableTo(LuaValue.class)
                        && USING_LUAJ_STORAGE.contains(access.getName());
    }
}
