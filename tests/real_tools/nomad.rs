//! The linter's cases for Nomad, against Nomad.

use crate::judged_cases;
use crate::project::Project;
use crate::repository::path;

#[test]
#[ignore = "needs Nomad: run scripts/real-tools"]
fn nomad_refuses_the_jobs_that_the_cases_say() {
    let (project, nomad) = (Project::new(), path("target/tools/nomad/bin/nomad"));
    judged_cases::assert_all(&judged_cases::write(&project, "nomad.txt", "job.nomad"), |case| {
        let folder = project.inside(&case.folder);
        let forms = [("job.json", "-json"), ("job.nomad.json", ""), ("job.nomad", "")];
        let (file, flag) = forms.iter().find(|it| folder.root.join(it.0).exists()).unwrap();
        // With no agent at its address, Nomad validates by itself.
        let address = format!("unix://{}/none", project.root.display());
        let ran = folder
            .run(&format!("'{}' job validate '-address={address}' {flag} {file}", nomad.display()));
        ((ran.status != Some(0)) != case.is_refused).then_some(ran.stdout + &ran.stderr)
    });
}
