# The planner `pddl`: base/ is its containers, language/ reads and validates, search/ solves, and
# planner/ leads a group.
ckit_adapter(pddl
  SOURCES base/message.c base/pool.c base/table.c
          language/definition.c language/domain.c language/formula.c language/model.c
          language/plan.c language/problem.c language/syntax.c language/validate.c language/write.c
          planner/beliefs.c planner/execution.c planner/job.c planner/outside.c planner/planner.c
          planner/schedule.c planner/settings.c planner/snapshot.c planner/term_set.c
          planner/vocabulary.c
          search/budget.c search/greedy.c search/ground.c search/heuristic.c search/optimal.c
          search/solve.c search/space.c search/task.c
  PUBLIC ckit_mission
  PRIVATE PkgConfig::libuv
  INNER ckit_plumbing)
