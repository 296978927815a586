//! A file as people really save or paste it gives the same result as a clean one.

use crate::support::Scratch;

const CLEAN: &str = "größe = 7 - 2\nif größe > 1 then\n  print \"café \"; größe * 2\nend if\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// The ways in which any text file is saved.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("\u{feff}{text}").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ]
}

#[test]
fn a_program_runs_however_it_was_saved_or_pasted() {
    let pasted = [
        CLEAN.replace('\n', " \t\n\n"),
        CLEAN.replace("print", "PRINT").replace("end if", "End If").replacen("größe", "GRÖßE", 1),
        CLEAN.replace("  ", "\u{a0}\u{a0}").replace(" = ", "\u{a0}= ").replace("end if", "end\u{a0}if"),
        CLEAN.replace("then", "then\u{200b}").replace("print", "pr\u{200b}int"),
        CLEAN.replace("\"café \"", "“café ”"),
        CLEAN.replace("\"café \"", "„café “"),
        CLEAN.replace("\"café \"", "‘café ’"),
        CLEAN.replace('-', "–"),
        CLEAN.replace('-', "−").replace('*', "×").replace("> 1", "≥ 1"),
        CLEAN.replacen("größe", "gro\u{308}ße", 1),
    ];
    for form in encodings(CLEAN).into_iter().chain(pasted.map(String::into_bytes)) {
        assert_eq!(Scratch::new().program(&form, &[]).clean(), "café 10\n", "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn text_inside_strings_stays_as_typed() {
    let text = "“a” – b × c\u{a0}it’s";
    assert_eq!(Scratch::new().program(format!("print \"{text}\""), &[]).clean(), format!("{text}\n"));
}

#[test]
fn a_data_file_reads_the_same_however_it_was_saved() {
    for form in encodings("Zoë café 12\nBob 7\n") {
        let program =
            "open \"data.txt\"\nwhile not eof\nprint \"[\"; trim(readline); \"]\"\nend while\nseek 0\nprint read";
        assert_eq!(
            Scratch::new().write("data.txt", &form).program(program, &[]).clean(),
            "[Zoë café 12]\n[Bob 7]\nZoë\n",
            "{form:?}"
        );
    }
}

#[test]
fn an_events_file_reads_the_same_however_it_was_saved() {
    for form in encodings("0 mouse 20 30\n\n# a note\n0  KeyDown\tSpace\n") {
        let outcome = Scratch::new()
            .write("events.txt", &form)
            .program("print mouse; keypressed(\"space\")", &["--events", "events.txt"]);
        assert_eq!(outcome.clean(), "{20, 30}1\n");
    }
}

#[test]
fn input_takes_any_line_ends_and_a_byte_order_mark() {
    for typed in ["4\nZoë\n", "4\r\nZoë\r\n", "4\rZoë\r", "\u{feff}4\nZoë"] {
        let scratch = Scratch::new();
        scratch.write("ask.kbs", "input n\ninput name\nprint n + 1; name; length(name)");
        assert_eq!(scratch.run_with_input(&["ask.kbs"], typed).clean(), "5Zoë3\n");
    }
}

#[test]
fn what_is_not_a_program_is_named() {
    let scratch = Scratch::new();
    scratch
        .write("folder/x", "")
        .write("essay.docx", b"PK\x03\x04\0\0")
        .write("old.rtf", "{\\rtf1 print 1}")
        .write("a.png", b"\x89PNG\0\0\0");
    scratch.write("ball.kbs", "print 1");
    let kinds = [
        ("gone.kbs", "no such file"),
        ("folder", "a folder"),
        ("essay.docx", "word-processor"),
        ("old.rtf", "word-processor"),
        ("a.png", "binary"),
        ("ball", "did you mean ball.kbs"),
    ];
    for (name, kind) in kinds {
        scratch.run(&[name]).assert_fails(2, kind);
    }
}

#[test]
fn fmt_keeps_the_encoding_and_the_line_ends() {
    for (before, after) in encodings(CLEAN).into_iter().zip(encodings(&CLEAN.replace("  print", "   print"))) {
        let scratch = Scratch::new();
        scratch.write("a.kbs", before).run(&["fmt", "a.kbs"]).clean();
        assert_eq!(std::fs::read(scratch.path("a.kbs")).unwrap(), after);
    }
}
