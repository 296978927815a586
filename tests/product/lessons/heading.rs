use super::{PRINTED, Run, assert_near, steps};

/// Headings are in degrees, anticlockwise.
fn velocity(speed: f64, heading: f64) -> [f64; 2] {
    [speed * heading.to_radians().cos(), -speed * heading.to_radians().sin()]
}

/// How far a vector reaches along a bar with this tilt, and out of it.
fn along_and_out([x, y]: [f64; 2], tilt: f64) -> [f64; 2] {
    [tilt, tilt + 90.0].map(|heading| velocity(1.0, heading)).map(|[dx, dy]| x * dx + y * dy)
}

#[test]
fn slide_on_bar_keeps_only_the_x_speed() {
    for (state, [vx, vy]) in [("pos.y, vel", velocity(3.0, 315.0)), ("bug_pos.y, bug_vel", velocity(2.5, 300.0))] {
        let rows = Run::of("slide_on_bar").frames(1).show(state).frames(150).show(state).rows::<3>();
        assert_near([rows[0][1], rows[0][2]], [vx, vy], PRINTED);
        assert_near(rows[1], [280.0, vx, 0.0], PRINTED);
    }
    let sprite = Run::of("slide_on_bar").frames(160).show("spritex(0), spritey(0)").rows()[0];
    assert_near(sprite, [30.0 + 160.0 * 1.25, 280.0], 1.0);
}

#[test]
fn bounce_on_bar_keeps_the_speed_and_mirrors_the_heading() {
    for (vel, speed, heading) in [("vel", 3.0, 315.0), ("bug_vel", 2.5, 300.0)] {
        let state = format!("{vel}, heading_of({vel})");
        let rows = Run::of("bounce_on_bar").frames(1).show(&state).frames(150).show(&state).rows();
        for (row, heading) in rows.into_iter().zip([heading, 360.0 - heading]) {
            let [vx, vy] = velocity(speed, heading);
            assert_near(row, [vx, vy, heading], PRINTED);
        }
    }
}

#[test]
fn tilted_bar_gives_equal_angles_without_gravity_or_friction() {
    for tilt in [-25.0, 0.0, 12.0] {
        let setup = format!("gravity = {{0, 0}} : friction = 0 : tilt = {tilt} : pos = {{280, 200}} : vel = {{1, 3}}");
        let rebound = Run::of("tilted_bar").frames(1).enter(&setup).frames(50).show("vel").rows()[0];
        let [along, out] = along_and_out([1.0, 3.0], tilt);
        assert_near(along_and_out(rebound, tilt), [along, -out], PRINTED);
    }
}

#[test]
fn tilted_bar_lets_the_ball_rest_when_level() {
    let levelled = Run::of("tilted_bar").events(&["0 keydown right", "10 keyup right"]);
    for row in levelled.frames(1).enter("vel = {-1, 0}").frames(700).follow(20, "tilt, pos.y, vel").rows() {
        assert_near(row, [0.0, 290.0 - 16.0, 0.0, 0.0], PRINTED);
    }
}

#[test]
fn tilted_bar_never_lets_the_ball_through() {
    let rocking = ["30 keydown left", "130 keyup left", "130 keydown right", "300 keyup right", "300 keydown left"];
    let run = Run::of("tilted_bar").events(&rocking).follow(500, "pos, tilt");
    let rows = run.enter("pos = {300, 100} : vel = {0, 500}").follow(5, "pos, tilt").rows();
    for &[x, y, tilt] in &rows {
        let [_, height] = along_and_out([x - 300.0, y - 290.0], tilt);
        assert!(height > 16.0 - PRINTED, "the ball is {height} above a bar at {tilt} degrees");
    }
    for end in [-30.0, 30.0] {
        assert!(steps(&rows).any(|(before, after)| before[2] != end && after[2] == end), "never tilted to {end}");
    }
}
