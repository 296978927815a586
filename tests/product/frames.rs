//! Where frames end, how long they take on the simulated clock, and what a run leaves behind.

use image::AnimationDecoder;

use crate::support::Scratch;

/// The frames completed, and the tenths of a second that have passed, after 60 rounds of the body.
#[track_caller]
fn paced(setup: &str, body: &str) -> String {
    let program = format!("{setup}\nfor i = 1 to 60\n{body}\nnext i\nprint framecount; \" \"; int(round(msec / 100))");
    Scratch::new().program(program, &[]).clean().trim().to_owned()
}

#[test]
fn a_frame_rate_sets_the_pace() {
    assert_eq!(paced("framerate 30", "refresh"), "60 20");
    assert_eq!(paced("framerate 0", "clg\nrefresh"), "60 0");
    assert_eq!(paced("framerate 30", "pause 0.01\nrefresh"), "60 20");
}

#[test]
fn old_animations_are_held_to_sixty_frames_a_second() {
    const SPRITES: &str = "spritedim 2\nspritepoly 0, {0, 0, 9, 0, 9, 9}\nspritepoly 1, {0, 0, 9, 0, 9, 9}";
    assert_eq!(paced("fastgraphics", "clg\ncircle i, 9, 5\nrefresh"), "60 10");
    assert_eq!(paced("fastgraphics", "rect 0, 0, 300, 150\nrefresh"), "60 10");
    assert_eq!(paced("fastgraphics", "putslice 0, 0, {red}\nrefresh"), "60 10");
    assert_eq!(paced("", "clg\nrect 0, 0, 300, 300\ncircle i, 9, 5"), "59 10");
    assert_eq!(paced(SPRITES, "spritemove 0, 1, 0\nspritemove 1, 1, 0"), "59 10");
}

#[test]
fn still_pictures_and_programs_that_keep_their_own_time_never_wait() {
    assert_eq!(paced("fastgraphics", "plot i, i\nrefresh"), "60 0");
    assert_eq!(paced("clg", "rect 0, 0, 100, 100"), "0 0");
    assert_eq!(paced("fastgraphics", "clg\npause 0.005\nrefresh"), "60 3");
    assert_eq!(paced("fastgraphics", "clg\nt = msec\nrefresh"), "60 1");
}

#[test]
fn dt_is_the_last_frames_length() {
    let program =
        "print dt\nframerate 50\nprint dt\nrefresh\nprint dt\npause 0.1\nrefresh\nprint dt\npause 9\nrefresh\nprint dt";
    assert_eq!(Scratch::new().program(program, &[]).clean(), "0.01666666667\n0.02\n0.02\n0.1\n0.25\n");
}

#[test]
fn events_arrive_at_their_frames_and_none_is_lost() {
    let scratch = Scratch::new();
    scratch.write(
        "events.txt",
        "1 mouse 5 6\n2 press left\n2 release left\n3 keydown a\n3 keyup a\n3 keydown left\n4 keyup left",
    );
    let program =
        "framerate 60\nwhile true\nprint mouse; mouseb; clickb; keypressed(\"left\"); \" \"; key\nrefresh\nend while";
    let seen = "{0, 0}000 0\n{5, 6}000 0\n{5, 6}110 0\n{5, 6}011 65\n{5, 6}010 16777234\n";
    assert_eq!(scratch.program(program, &["--events", "events.txt", "--frames", "5"]).clean(), seen);
    let waiting = "while clickb = 0\nend while\nprint clickx";
    assert_eq!(scratch.program(waiting, &["--events", "events.txt"]).clean(), "5\n");
    scratch
        .write("events.txt", "1 mouse 5 6\n2 click left")
        .program("", &["--events", "events.txt"])
        .assert_fails(2, "events.txt:2");
}

#[test]
fn a_screenshot_is_what_the_window_shows() {
    let shot = |program: &str, options: &[&str]| {
        let scratch = Scratch::new();
        scratch.program(program, &[&["--screenshot", "shot.png"], options].concat()).clean();
        let picture = scratch.picture("shot.png");
        [picture.get_pixel(5, 5).0, picture.get_pixel(200, 200).0]
    };
    let (red, blue, empty) = ([255, 0, 0, 255], [0, 0, 255, 255], [239, 239, 239, 255]);
    assert_eq!(shot("color red\nrect 0, 0, 9, 9", &[]), [red, empty]);
    assert_eq!(shot("fastgraphics\nclg red\nrefresh\nclg blue", &[]), [red, red]);
    assert_eq!(shot("while true\nclg blue\ncolor red\ncircle 5, 5, 4\nend while", &["--frames", "3"]), [red, blue]);
    assert_eq!(
        shot(
            "color blue\nspritedim 1\nspritepoly 0, {0, 0, 20, 0, 20, 20, 0, 20}\nspriteplace 0, 200, 200\nspriteshow 0",
            &[]
        ),
        [empty, blue]
    );
}

#[test]
fn a_recording_plays_at_true_speed() {
    for rate in [10, 25, 60, 200] {
        let scratch = Scratch::new();
        let program = format!(
            "framerate {rate}\nfor i = 1 to 2 * {rate}\nclg white\ncolor red\ncircle i * 100 / {rate}, 150, 9\nrefresh\nnext i"
        );
        scratch.program(program, &["--record", "run.gif"]).clean();
        let file = std::io::BufReader::new(std::fs::File::open(scratch.path("run.gif")).unwrap());
        let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
        let seconds: f64 = frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum();
        let last = frames.last().unwrap().buffer();
        assert!((seconds - 2.0).abs() < 0.05 && frames.len() >= 20, "{rate}: {} pictures in {seconds} s", frames.len());
        assert_eq!([last.get_pixel(200, 150).0, last.get_pixel(100, 150).0], [[255, 0, 0, 255], [255; 4]]);
    }
}

#[test]
fn a_seed_repeats_a_run_exactly() {
    let program = "print rand; \" \"; randint(1, 1000); \" \"; noise(0.5); \" \"; second; \" \"; msec";
    let first = Scratch::new().program(program, &[]).clean();
    assert_eq!(first, Scratch::new().program(program, &[]).clean());
    assert!(first.starts_with("0.8567171327 138 "), "{first}");
    let scratch = Scratch::new();
    scratch.write("free.kbs", "print rand");
    assert_ne!(scratch.run(&["free.kbs"]).clean(), scratch.run(&["free.kbs"]).clean());
}

#[cfg(target_os = "linux")]
#[test]
fn drawing_with_no_display_suggests_headless() {
    let scratch = Scratch::new();
    scratch.write("a.kbs", "graphsize 50, 50\ncolor red\nprint \"text is fine\"\ncircle 5, 5, 5");
    let outcome = scratch.run(&["a.kbs"]);
    outcome.assert_fails(1, "--headless");
    assert!(outcome.errors.contains("a.kbs:4:1") && outcome.output == "text is fine\n");
}
